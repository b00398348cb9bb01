"""The Take away page: what there is to download, whom it is for, and what is not ready."""

from collections.abc import Iterable

from fastapi import APIRouter, Response

from ...schemas.drafts import Row
from ...schemas.units import unit_levels, unit_name
from ...sql.unit_warehouse import table_names
from ...tasks.review.form import Form
from .frame import page
from .paging import in_pages, unit_order
from .published import NO_RESULTS, is_current, why_behind
from .queue import QueuedSquad, queued_squads, visible_squads
from .staff_request import FromStaff, StaffRequest
from .talks import open_talks

SQUADS_PER_PAGE = 12
router = APIRouter()


@router.get("/downloads")
def downloads_page(request: FromStaff) -> Response:
    with request.records() as records:
        iterations = visible_squads(records)
        place = request.iteration_among(iterations)
        squads = queued_squads(records, request.setup, place, iterations[place]) if place else []
        upcoming = records.next_iteration(place.cycle) if place else 1
    squads.sort(key=lambda squad: unit_order(squad.place.unit))
    pages, number = in_pages(squads, SQUADS_PER_PAGE, request.number("page"))
    if behind := None if is_current(request) else why_behind(request):
        _catch_up_with_edits(request, pages[number - 1])
    with open_talks(request) as talks:
        all_talks, reports_current = list(talks.by_id.values()), talks.reports_are_current()
    with_results = [squad for squad in squads if squad.count("raters")]
    return page(
        "downloads",
        request,
        place=place,
        iterations=iterations,
        squads=[_signed_forms(squad) for squad in pages[number - 1]],
        pages=[(unit_name(each[0].place.unit), unit_name(each[-1].place.unit)) for each in pages if each],
        number=number,
        upcoming=upcoming,
        units=_units(request, squads),
        briefs=[unit_name(squad.place.unit) for squad in with_results],
        provisional=sum(squad.owing > 0 for squad in with_results),
        no_results=None if with_results else NO_RESULTS,
        talks=all_talks,
        tables=table_names(whole=request.link.unit is None),
        behind=behind,
        reports_behind=None if reports_current else why_behind(request),
    )


def _catch_up_with_edits(request: StaffRequest, squads: Iterable[QueuedSquad]) -> None:
    """The queue learns that an edit calls for an amendment only from the next run, but a download knows at once."""
    with request.records() as records:
        for squad in squads:
            edited = records.edited_since_signing(squad.place) if squad.count("version") else set()
            if edited and (file := records.squad(squad.place, request.setup)):
                for person in squad.people:
                    if person["candidate_id"] in edited:
                        person["outdated"] = Form(file, person["candidate_id"]).to_sign


def _signed_forms(squad: QueuedSquad) -> Row:
    # Someone who was signed for in a unit that the link does not cover has no result_unit.
    signed = [person for person in squad.people if person["version"] and person["result_unit"]]
    return {
        "place": squad.place,
        "forms": squad.count("has_form"),
        "ready": sorted((person for person in signed if not person["outdated"]), key=lambda row: row["last_name"]),
        "to_amend": squad.count("outdated"),
        "unsigned": sum(person["to_sign"] and not person["version"] for person in squad.people),
        "elsewhere": squad.count("version") - len(signed),
        "formless": len(squad.people) - squad.count("has_form"),
    }


def _units(request: StaffRequest, squads: list[QueuedSquad]) -> list[str]:
    """Each squad and each level above it, within the link's unit."""
    levels = (unit_levels(squad.place.unit) for squad in squads)
    units = (tuple(names[:depth]) for names in levels for depth in range(1, len(names) + 1))
    return [unit_name(unit) for unit in dict.fromkeys(units) if request.link.covers(unit)]
