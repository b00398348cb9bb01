"""Reads a squad's file and the review queue from the store."""

from collections.abc import Collection, Iterable

from ...schemas.concerns import is_risk_to_life
from ...schemas.context import Place, Setup
from ...schemas.drafts import Result, Row, unit_of
from ...schemas.rubric import Rubric
from ...schemas.workspace import Workspace
from ...sql.review import by_candidate, current_basis, iteration_of, load_drafts
from ...sql.store import Store
from ...tasks.review.squad_file import SquadFile, blocks_signing
from ..decisions import has_waiting_files
from .rubrics import cycle_setup


def read_squad_file(store: Store, workspace: Workspace, place: Place, setup: Setup) -> SquadFile:
    here, setup = place.columns(), cycle_setup(store, setup, place.cycle)
    people = {row["candidate_id"]: row for row in read_queue(store, place, setup, [place.unit])}
    theirs = iteration_of(place) | {"candidate_id": list(people)}
    drafts = load_drafts(store, place, list(people))
    drafts = {id_: draft for id_, draft in drafts.items() if unit_of(draft["standings"][0]) == place.unit}
    items = open_items(store, place.cycle)
    return SquadFile(
        place,
        setup,
        people,
        members={row["candidate_id"]: row for row in store.table_rows("members", **here)},
        # Those made under another rubric wait for the next run to replace them.
        drafts=drafts if all(_fits(draft, setup.settings.rubric) for draft in drafts.values()) else {},
        remarks=store.table("screened_remarks", **here).sort("candidate_id", "text", "remark_id"),
        rankings=store.table("rankings", **here),
        marks=store.table("marks", **here),
        scores=store.table("scores", **here),
        edits=by_candidate(store.table_rows("edits", **theirs), "edit_id"),
        signatures=by_candidate(store.table_rows("signatures", **theirs), "version"),
        kept=by_candidate(store.table_rows("kept_as_signed", **theirs), "made_at"),
        concerns=concerns_of(place, people, store.rows("review_concerns")),
        action_items=by_candidate((row for row in items if row["candidate_id"] in people), "item_id"),
        closing_early=next(filter(None, map(_closing_early, store.table_rows("squads", **here))), None),
        out_of_date=_why_out_of_date(store, workspace, place, setup),
    )


def read_queue(store: Store, place: Place, setup: Setup, units: Iterable[tuple[str, ...]] | None) -> list[Row]:
    rubric = cycle_setup(store, setup, place.cycle).settings.rubric
    concerns = [row for row in store.rows("review_concerns") if row["level"] == "concern" and shows_in(row, place)]
    return store.rows(
        "review_queue",
        **iteration_of(place),
        units=None if units is None else [list(unit) for unit in units],
        raised=[row["candidate_id"] for row in concerns],
        at_risk=[row["candidate_id"] for row in concerns if blocks_signing(row) and is_risk_to_life(row)],
        open=[row["candidate_id"] for row in concerns if blocks_signing(row)],
        ranked=rubric.asks("ranking"),
        marked=rubric.asks("mark"),
        below_marks=[mark for mark in rubric.marks if rubric.band(mark) == "below"],
    )


def concerns_of(squad: Place, people: Collection[str], concerns: Iterable[Row]) -> list[Row]:
    here = squad.columns()
    return [
        row for row in concerns if here in row["shown_in"] or (row["candidate_id"] in people and shows_in(row, squad))
    ]


def open_items(store: Store, cycle: str) -> list[Row]:
    return [row for row in store.rows("open_action_items") if row["cycle"] == cycle]


def squad_of(store: Store, place: Place, candidate: str) -> Place | None:
    """As in the queue, a signed form stays where it was signed unless it is to amend."""
    where = iteration_of(place) | {"candidate_id": candidate}
    stays = any(row["version"] and not row["outdated"] for row in store.table_rows("reviewed", **where))
    rows = store.table_rows("standings" if stays else "members", **where)
    return Place(place.cycle, place.iteration, unit_of(rows[0])) if rows else None


def shows_in(concern: Row, place: Place) -> bool:
    return any((squad["cycle"], squad["iteration"]) == (place.cycle, place.iteration) for squad in concern["shown_in"])


def _fits(draft: Result, rubric: Rubric) -> bool:
    marks = {row["mark"] for row in draft["mark_counts"]}
    questions = {row["question"] for row in draft["question_scores"]} | {
        row["trait"] for row in draft["text_questions"]
    }
    return (
        questions <= {*rubric.scales, *rubric.texts}
        and marks <= set(rubric.marks)
        and all(top["trait"] in rubric.traits for top in draft["top_traits"])
    )


def _closing_early(squad: Row) -> str | None:
    if squad["closed"] or squad["submitted"] >= squad["candidates"]:
        return None
    return f"{squad['submitted']} of {squad['candidates']} raters are done. Signing shuts out the rest."


def _why_out_of_date(store: Store, workspace: Workspace, place: Place, setup: Setup) -> str | None:
    if has_waiting_files(workspace):
        return "Files are waiting in the inbox, and may change this draft."
    bases = [row["basis"] for row in store.table_rows("drafted", **place.columns())]
    if bases != [current_basis(store, place, setup)]:
        return "The sheets, roster, settings or earlier results have changed since this draft was made."
    return None
