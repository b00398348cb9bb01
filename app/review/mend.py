"""The Mend page: what was set aside and who owes sheets, and the fixes. Each fix asks for the run that applies it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from fastapi import APIRouter, Response
from pydantic import BaseModel

from ...flows.decisions import Versions, acknowledge_problems, close_squad, has_waiting_files, withdraw_file
from ...flows.fixes import Fix, dropout_fix, name_fix, record_fix
from ...flows.inputs.words import cycle_words
from ...flows.runtime.freshness import following_request
from ...schemas.drafts import Row
from ...schemas.errors import InputError
from ...schemas.problems import listed
from ...schemas.school_words import Words
from ...schemas.units import is_within, unit_name
from ...tasks.ingest.roster.people import People, Person
from ...tasks.render.problem_words import in_school_words
from ...tasks.review.editing import Conflict
from ...tasks.review.set_aside import Matter
from ..places import find_person
from .frame import page
from .mending import Mending, SquadToMend, key_of
from .paging import in_pages
from .posted import Text
from .remedies import remedy_on_page
from .staff_request import FromStaff, NotFound, StaffRequest

PER_PAGE = 15
router = APIRouter()
Item = TypeVar("Item")


class Posted(BaseModel):
    target: Text = ""
    person: Text = ""
    reason: Text = ""
    which: Versions = "all"
    after: bool = False

    def needed_reason(self) -> str:
        if not self.reason:
            raise InputError("Nothing was recorded. Give a reason, and try again.")
        return self.reason

    def needed_person(self) -> str:
        if not self.person:
            raise InputError("Nothing was recorded. Choose the person, and try again.")
        return self.person


class Paged(NamedTuple):
    """One page of a list. `name` is the list's id, and the address's word for its page number."""

    name: str
    shown: Sequence[Any]
    total: int
    number: int
    pages: int


def _paged(request: StaffRequest, name: str, items: Sequence[Any]) -> Paged:
    pages, number = in_pages(items, PER_PAGE, request.number(name))
    return Paged(name, pages[number - 1], len(items), number, len(pages))


@router.get("/mend")
def mend_page(request: FromStaff) -> Response:
    with request.records() as records:
        mending = records.mending()
        place = request.iteration_among(mending.iterations)
        find = request.asked.get("find", "").strip()
        squads = _found(list(mending.squads(place).values()), find) if place else []
        units = {squad.place.unit for squad in squads}
        found = [matter for matter in mending.matters if not find or matter.place.unit in units]
        standing = [matter for matter in found if not matter.first["acknowledged"]]
        standing.sort(key=lambda matter: ["late", "rater", "ratee", "other"].index(matter.kind))
        lists = {
            "aside": [matter for matter in standing if matter.first["severity"] == "set_aside"],
            "owing": [squad for squad in squads if squad.owing and not squad.closed],
            "rest": [squad for squad in squads if squad.closed or not squad.owing],
            "notices": [matter for matter in standing if matter.first["severity"] == "notice"],
            "fixes": mending.fixes,
            "acknowledged": [matter for matter in found if matter.first["acknowledged"]],
            "files": mending.files,
        }
        paged = {name: _paged(request, name, items) for name, items in lists.items()}
        words = cycle_words(mending.store)
        for name in ("aside", "notices", "acknowledged"):
            matters = [_shown(mending, matter, words[matter.place.cycle]) for matter in paged[name].shown]
            paged[name] = paged[name]._replace(shown=matters)
        shown = {"iterations": mending.iterations, "has_sheets": place and mending.has_sheets(place)}
    kept = {name: own.number for name, own in paged.items() if own.number > 1} | ({"find": find} if find else {})
    shown |= {"find": find, "kept": kept, "at": request.asked.get("at"), "lists": paged}
    shown |= {"files_wait": has_waiting_files(request.workspace)}
    return page("mend", request, place=place, **shown)


def _found(squads: list[SquadToMend], sought: str) -> list[SquadToMend]:
    """By their unit, or by a member who is written in any way that a sheet may write them."""
    if not sought:
        return squads
    rows = (row for squad in squads for row in squad.people)
    fits = People(Person(row["candidate_id"], row["last_name"], row["first_name"]) for row in rows).fits(sought)
    return [
        squad
        for squad in squads
        if is_within(squad.place.unit, sought) or any(row["candidate_id"] in fits for row in squad.people)
    ]


def _shown(mending: Mending, matter: Matter, words: Words) -> Row:
    """It has no cell but a name in doubt, so that the page ties no rater to a rank, mark or remark."""
    problem = in_school_words(matter.first, words)
    return {
        "matter": matter,
        "cause": problem["cause"].partition(" This holds for ")[0] if matter.sheets else problem["cause"],
        "remedy": remedy_on_page(problem, words),
        "files": mending.file_names(matter),
        "rows": listed(matter.rows, 8),
        "file": mending.file_of(matter),
        "squad": mending.squad(matter.place),
        "may_acknowledge": mending.may_acknowledge(matter),
        "raters": mending.late_raters(matter) if matter.kind == "late" else [],
        "choices": mending.choices(matter) if matter.is_doubt else [],
        "suggested": mending.suggested(matter) if matter.is_doubt else None,
    }


@contextmanager
def _fixing(request: StaffRequest) -> Iterator[Mending]:
    """Finding the target and recording the fix are one transaction, so two tabs cannot both make it."""
    with request.records() as records:
        yield records.mending()
    request.background_runs.ask()


def _chosen(items: Iterable[Item], key: Callable[[Item], object], target: str) -> Item:
    """Worded the same whether it is gone or another unit's."""
    for item in items:
        if str(key(item)) == target:
            return item
    raise Conflict("That is mended already, or has changed.")


def _matter(mending: Mending, posted: Posted) -> Matter:
    return _chosen(mending.matters, lambda matter: matter.key, posted.target)


def _squad(mending: Mending, target: str) -> SquadToMend:
    squad = mending.squad(_chosen(mending.places, key_of, target))
    if squad is None:
        raise NotFound
    return squad


def _record(request: StaffRequest, mending: Mending, fix: Fix) -> Row:
    if not mending.covers(fix):
        raise InputError("This would change another unit’s results. Ask someone whose link covers both.")
    record_fix(mending.store, fix, request.link.name)
    return {"message": f"{fix}. You can undo it under “Fixes made”."}


@router.post("/mend/accept")
def accept(request: FromStaff, posted: Posted) -> Row:
    with _fixing(request) as mending:
        doubts = (matter for matter in mending.matters if matter.is_doubt)
        doubt, person = _chosen(doubts, lambda matter: matter.key, posted.target), posted.needed_person()
        if not doubt.place.unit:
            person = find_person(mending.store, doubt.place, person)
        elif person not in (row["candidate_id"] for row in mending.choices(doubt)):
            raise Conflict("The roster has changed.")
        return _record(request, mending, name_fix(mending.store, doubt, person))


@router.post("/mend/dropout")
def dropout(request: FromStaff, posted: Posted) -> Row:
    with _fixing(request) as mending:
        squad = _squad(mending, posted.target)
        person = _chosen((row["candidate_id"] for row in squad.people), str, posted.needed_person())
        return _record(request, mending, dropout_fix(mending.store, squad.place, person, after=posted.after))


@router.post("/mend/undo")
def undo(request: FromStaff, posted: Posted) -> Row:
    with _fixing(request) as mending:
        fix = _chosen(mending.fixes, lambda fix: fix.first["fix_id"], posted.target)
        record_fix(mending.store, fix, request.link.name, undone=True)
    return {"message": f"Undone: {fix}."}


@router.post("/mend/withdraw")
def withdraw(request: FromStaff, posted: Posted) -> Row:
    with _fixing(request) as mending:
        file = _chosen((file for file in mending.files if file["versions"]), lambda file: file["key"], posted.target)
        what = withdraw_file(mending.store, file["path"], posted.which, posted.needed_reason(), request.link.name)
    return {"message": f"Withdrew {what.replace(file['path'], file['name'])}."}


@router.post("/mend/acknowledge")
def acknowledge(request: FromStaff, posted: Posted) -> Row:
    with _fixing(request) as mending:
        matter = _matter(mending, posted)
        if not mending.may_acknowledge(matter):
            raise InputError("This is one problem with another unit’s. Ask someone whose link covers both.")
        acknowledge_problems(mending.store, list(matter.problems), posted.needed_reason(), request.link.name)
    return {"message": "Acknowledged. What was set aside stays so, but is no longer reported."}


@router.post("/mend/close")
def close(request: FromStaff, posted: Posted) -> Row:
    if has_waiting_files(request.workspace):
        request.background_runs.ask(following_request(request.workspace, take_in=True))
        raise InputError("Files in the inbox came first, and are being taken in. Close it when that has ended.")
    return _set_closed(request, posted, closed=True)


@router.post("/mend/reopen")
def reopen(request: FromStaff, posted: Posted) -> Row:
    return _set_closed(request, posted, closed=False)


def _set_closed(request: StaffRequest, posted: Posted, *, closed: bool) -> Row:
    with _fixing(request) as mending:
        squad = _squad(mending, posted.target).place
        already = "" if close_squad(mending.store, squad, closed, request.link.name) else " already"
        name = cycle_words(mending.store)[squad.cycle].squads([unit_name(squad.unit)])
    return {"message": f"{'Closed' if closed else 'Reopened'}{already}: {name}."}
