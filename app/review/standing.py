"""Where a workspace stands as one link sees it, and the one thing to do next."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from ...flows.inputs.inbox import list_input_files
from ...flows.request import Request
from ...flows.runtime.freshness import LastRun
from ...schemas.concerns import is_risk_to_life
from ...schemas.context import Place
from ...schemas.wording import counted
from .published import is_current
from .queue import QueuedSquad, queued_squads, visible_squads
from .runs import failure_account
from .staff_request import StaffRequest


class Step(NamedTuple):
    title: str
    why: str
    label: str
    address: str | None = None  # None starts a run.
    tone: str = ""


@dataclass
class Iteration:
    place: Place
    squads: list[QueuedSquad]

    def forms(self, flag: str) -> int:
        return sum(squad.count(flag) for squad in self.squads)

    def raters(self, column: str) -> int:
        return sum(squad.state.get(column) or 0 for squad in self.squads)

    @property
    def has_sheets(self) -> bool:
        return bool(self.raters("submitted") or self.forms("raters") or self.forms("has_form"))

    @property
    def owing(self) -> int:
        return sum(squad.owing for squad in self.squads)


class Standing:
    def __init__(self, request: StaffRequest, in_tray: int) -> None:
        self.request, self.in_tray = request, in_tray
        self.words = request.setup.settings.rubric.words
        workspace, runs = request.workspace, request.background_runs
        self.is_running = runs.state == "updating" and runs.is_taking_in
        with request.records() as records:
            squads = visible_squads(records)
            newest = next(reversed(squads), None)
            self.iterations = [
                Iteration(place, queued_squads(records, request.setup, place, squads[place]))
                for place in reversed(squads)
                if newest and place.cycle == newest.cycle
            ]
            self.earlier = [place for place in reversed(squads) if newest and place.cycle != newest.cycle]
            concerns = [row for row in records.concerns() if not row["actions"]]
            overview = records.overview()
        self.concerns = Counter(row["level"] for row in concerns)
        self.at_risk = sum(map(is_risk_to_life, concerns))
        self.set_aside, self.talks, self.has_files = overview.set_aside, overview.talks, overview.has_files
        self.failures = failure_account(request, overview.failures)
        last = LastRun.load(workspace)
        unreadable = set(last.refused) - last.seen.keys()  # Running again would not help, and Mend lists them.
        inbox = list_input_files(workspace, Request())
        self.new_files = sum(not (file.name in unreadable or last.has_read(file)) for file in inbox)
        is_settled = runs.state == "updating" or self.failures or not self.has_files
        self.is_stale = not (is_settled or is_current(request))

    @property
    def is_empty(self) -> bool:
        return not (self.has_files or self.new_files or self.in_tray or self.set_aside or self.failures)

    @property
    def to_sign(self) -> Iteration | None:
        return next((iteration for iteration in self.iterations if iteration.forms("to_sign")), None)

    def steps(self) -> list[Step]:
        """The most pressing first. Never empty."""
        return [*self._urgent_steps(), *self._input_steps(), *self._form_steps()]

    def _urgent_steps(self) -> list[Step]:
        if not (count := self.concerns["concern"]):
            return []
        risk = f"Risk to life in {self.at_risk} of " * bool(self.at_risk)
        why = f"{risk}{counted(count, 'open concern')}. Each stops a form being signed until you record what was done."
        return [Step("Read the concerns", why, "Read them", self.request.address("/concerns"), "bad")]

    def _input_steps(self) -> list[Step]:
        address, steps = self.request.address, []
        if self.new_files and not (self.is_running or self.failures):
            files = "files" if self.request.link.unit else counted(self.new_files, "file")
            steps.append(Step("Take in the new files", f"The inbox folder has {files} that no run has read.", "Run"))
        elif self.is_stale:
            steps.append(Step("Bring the results up to date", "Something has changed since the last run.", "Run"))
        if self.in_tray:
            why = f"Brought, but not taken in: {counted(self.in_tray, 'file')}."
            steps.append(Step("Finish bringing your files", why, "See them", address("/bring")))
        if self.set_aside:
            why = f"Some rows or files do not count yet: {counted(self.set_aside, 'problem')}."
            steps.append(Step("Mend what was set aside", why, "Mend", address("/mend"), "warn"))
        return steps

    def _form_steps(self) -> list[Step]:
        address, words = self.request.address, self.words
        if not self.iterations:
            why = words("It lists each candidate with an id and a squad. Sheets can come with it.")
            talks = Step("Read the debriefs", "Each transcript has a report.", "Debriefs", address("/debriefs"))
            return [talks] * self.talks + [Step("Bring a roster", why, "Bring files", address("/bring"))]
        begun = [iteration for iteration in self.iterations if iteration.has_sheets]
        if not begun:
            why = "The roster is in. Use your own workbook or survey, or take away blank sheets to hand out."
            return [
                Step("Bring the sheets", why, "Bring files", address("/bring")),
                Step("Hand out blank sheets", "One for each rater.", "Take away", address("/downloads")),
            ]
        steps = [step for iteration in begun for step in self._iteration_steps(iteration, iteration is begun[0])]
        why = f"Nothing else is to do for iteration {begun[0].place.iteration}."
        return steps or [Step("Bring the next iteration’s sheets", why, "Bring files", address("/bring"))]

    def _iteration_steps(self, iteration: Iteration, is_latest: bool) -> list[Step]:
        address, place, steps = self.request.address, iteration.place, []
        name = f"Iteration {place.iteration}"
        if iteration.owing and is_latest:
            why = f"{name} waits for {counted(iteration.owing, 'rater')}. Bring their sheets, or go on without them."
            steps.append(Step("Collect the missing sheets", why, "See who owes", address("/mend", place)))
        if due := iteration.forms("to_sign"):
            why = f"{name} has {counted(due, 'form')} to sign."
            steps.append(Step("Review and sign the forms", why, "Review the next form", address("/next", place)))
        if (waiting := iteration.forms("version") - iteration.forms("delivered")) and is_latest:
            why = f"{name} has {counted(waiting, 'signed form')} with no record of delivery."
            steps.append(Step("Print and hand out the signed forms", why, "Take away", address("/downloads", place)))
        if is_latest and not (iteration.owing or iteration.forms("has_form")):
            why = f"{name} has sheets, but nobody in it has a form."
            steps.append(Step("See why there are no forms", why, "Mend", address("/mend", place)))
        return steps
