"""One candidate's form as it stands now: the draft with its edits, what was signed, and what stops it being signed."""

import json
from collections import defaultdict
from functools import cached_property

from ...schemas.drafts import Result, Row
from ...schemas.rubric import MIN_RATERS
from ...schemas.workspace import digest
from ..assemble.brief import action_text
from ..assemble.forms import form_content, full_name
from ..assemble.paragraph.facts import series
from .amendment import Comparison, signed_result
from .cautions import cautions
from .edit_log import next_to_redo, not_undone
from .edits import apply_edits
from .squad_file import SquadFile, blocks_signing

SIGNED_ELSEWHERE = "This form was signed in another unit. Only a link that covers both units can open or amend it."


class Form:
    def __init__(self, squad: SquadFile, candidate: str) -> None:
        self.squad, self.candidate, self.person = squad, candidate, squad.people[candidate]
        self.name = full_name(self.person)
        self.log = squad.edits.get(candidate, [])
        self.versions = squad.signatures.get(candidate, [])
        self.signed = self.versions[-1] if self.versions else None
        self.signed_elsewhere = self.signed is not None and "elsewhere" in self.signed
        self.concerns = [row for row in squad.concerns if row["candidate_id"] == candidate]
        self.action_items = {row["item_id"]: row for row in squad.action_items.get(candidate, [])}
        self.edited = self.content = None
        if candidate in squad.drafts and not self.signed_elsewhere:
            self.edited = apply_edits(candidate, squad.drafts, squad.remarks, self.log, squad.setup)
            self.content = form_content(self.edited.result, squad.place, squad.setup)
            for item in {*self.action_items, *(target for kind, target in self.edited.edits if kind == "action")}:
                self.edited.sources["action", item] = digest(self.action_text(item))
            # The queue learns of an override only from the run that follows it.
            if not self.signed and (mark := self.edited.result["standings"][0]["assessment"]):
                self.person = self.person | {"below_standard": squad.setup.settings.rubric.band(mark) == "below"}

    @property
    def key(self) -> Row:
        """The columns that its edits, receipts and decisions are stored under."""
        place = self.squad.place
        return {"cycle": place.cycle, "iteration": place.iteration, "candidate_id": self.candidate}

    @property
    def last_edit(self) -> int:
        return self.log[-1]["edit_id"] if self.log else 0

    @property
    def version(self) -> str:
        """What a save or a signature is based on."""
        shown = self.edited and self.edited.result
        return f"{self.last_edit}.{len(self.versions)}.{digest(shown, self.squad.setup.key)[:16]}"

    @property
    def undoable(self) -> Row | None:
        last = next(reversed(not_undone(self.log)), None)
        return None if last is None or last.get("elsewhere") else last

    @property
    def redoable(self) -> Row | None:
        return next_to_redo(row for row in self.log if not row.get("elsewhere"))

    @property
    def readable_versions(self) -> list[Row]:
        return [row for row in self.versions if "elsewhere" not in row]

    @cached_property
    def signed_content(self) -> Row | None:
        return json.loads(self.signed["content"]) if self.signed and not self.signed_elsewhere else None

    @cached_property
    def comparison(self) -> Comparison | None:
        """The signed form beside the draft, if there are both."""
        if not (self.signed and self.edited and self.content):
            return None
        counting = self.squad.remarks.filter(candidate_id=self.candidate)["remark_id"].to_list()
        return Comparison(self.signed, self.edited.result, self.log, counting)

    @cached_property
    def to_sign(self) -> bool:
        if self.comparison:
            return self.comparison.is_to_amend(self.squad.kept.get(self.candidate, []))
        return self.content is not None

    @property
    def shown(self) -> Result | None:
        """What is waiting to be signed, or else what was."""
        if self.signed_content and self.signed and not self.to_sign:
            return signed_result(self.signed)
        return self.edited and self.edited.result

    @property
    def shown_content(self) -> Row | None:
        return self.content if self.to_sign else self.signed_content

    @property
    def changes(self) -> str:
        """What calls for an amendment, or would have if staff had not kept the form as signed."""
        return series(self.comparison.changes) if self.comparison and self.comparison.changes else ""

    @property
    def also_reworded(self) -> bool:
        """Whether an amendment would bring other wording along with its changes."""
        return bool(self.comparison and self.comparison.is_reworded)

    @cached_property
    def sheets(self) -> list[str]:
        """A hash of what each rater gave this candidate."""
        said = defaultdict(list)
        parts = (
            (self.squad.rankings, ["rank"]),
            (self.squad.marks, ["mark"]),
            (self.squad.remarks, ["remark_id"]),
            (self.squad.scores, ["score"]),
        )
        for frame, columns in parts:
            for rater, value in frame.filter(candidate_id=self.candidate).select("rater_id", *columns).iter_rows():
                said[rater].append(str(value))
        return sorted(digest(rater, sorted(values))[:16] for rater, values in said.items())

    @property
    def disclosure(self) -> str | None:
        """Set when someone holding both versions could tell what particular raters said."""
        if not (self.signed and self.to_sign):
            return None
        now = set(self.sheets)
        apart = [max(len(now - set(old["sheets"])), len(set(old["sheets"]) - now)) for old in self.versions]
        few = min(filter(None, apart), default=MIN_RATERS)
        if few >= MIN_RATERS:
            return None
        whose = "one rater's sheet" if few == 1 else f"{few} raters' sheets"
        return (
            f"This and a signed version are only {whose} apart. Anyone who compares the two can see what was on "
            f"{'that sheet' if few == 1 else 'them'}, and may know who was late."
        )

    @property
    def blockers(self) -> dict[str, str]:
        """Why it cannot be signed now, by the kind of cause. No entry quotes a remark."""
        if self.signed_elsewhere:
            return {"signed_elsewhere": SIGNED_ELSEWHERE}
        if self.edited is None:
            return {"no_draft": "There is no draft."}
        if self.content is None:
            return {"no_form": self.squad.words("Short forms are only for candidates below the standard.")}
        if not self.to_sign:
            return {"signed": "It is signed already."}
        open_here = any(map(blocks_signing, self.concerns))
        open_elsewhere = self.candidate in self.squad.with_open_concern and not open_here
        reasons = {
            "concern": open_here and "A concern is open. Record what was done about it.",
            "concern_elsewhere": open_elsewhere
            and "A concern is open in another unit, whose staff must record what was done.",
            "stale_edit": bool(self.edited.stale) and "An edit's source has changed. Keep or drop that edit.",
            "out_of_date": self.squad.out_of_date and f"{self.squad.out_of_date} Bring it up to date.",
        }
        return {cause: reason for cause, reason in reasons.items() if reason}

    @cached_property
    def cautions(self) -> list[str]:
        if not (self.edited and self.to_sign):
            return []
        waiting = [row for row in self.squad.concerns if not row["actions"]]
        notes = {
            "A remark on this candidate is unread, as screening reads only English. Have someone read it.": any(
                row["level"] == "unread" and row["candidate_id"] == self.candidate for row in waiting
            ),
            "An open concern in this squad names nobody on the roster, and may be about this candidate.": any(
                blocks_signing(row) and row["active"] is None for row in waiting
            ),
        }
        found = [self.squad.words(note) for note, holds in notes.items() if holds]
        return found + cautions(self.edited, self.person, self.squad)

    def action_text(self, item_id: str) -> str | None:
        """An open item as it would be printed."""
        return action_text(item) if (item := self.action_items.get(item_id)) else None
