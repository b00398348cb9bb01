"""The pages that staff read."""

from collections import Counter

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from ...schemas.concerns import is_risk_to_life
from ...schemas.context import Place
from ...schemas.units import unit_name
from ...tasks.ingest.roster.search import search
from ...tasks.render.brief import brief_entries
from ...tasks.review.form import Form
from ...tasks.review.receipts import standing
from ...tasks.review.squad_brief import current_brief
from .evidence import rater_patterns, themes_with_remarks, traits_with_remarks
from .frame import page
from .history import history
from .paging import in_pages
from .queue import queued_squads, visible_squads
from .staff_request import FromStaff, NotFound

SQUADS_PER_PAGE = 12
MOST_FOUND = 40
router = APIRouter()


@router.get("/forms")
def queue_page(request: FromStaff) -> Response:
    with request.records() as records:
        iterations = visible_squads(records)
        place = request.iteration_among(iterations)
        queue = queued_squads(records, request.setup, place, iterations[place]) if place else []
        waiting = [row for row in records.concerns() if not row["actions"]]
    alarms = {"concerns": Counter(row["level"] for row in waiting), "at_risk": sum(map(is_risk_to_life, waiting))}
    flags = ("has_form", "version", "to_sign", "delivered")
    totals = {flag: sum(squad.count(flag) for squad in queue) for flag in flags}
    found = []
    if sought := request.asked.get("find", "").strip():
        found = search(sought, (person | {"queued": squad} for squad in queue for person in squad.people))
        queue = [squad for squad in queue if unit_name(squad.place.unit).casefold().startswith(sought.casefold())]
    pages, number = in_pages(queue, SQUADS_PER_PAGE, request.number("page"))
    paging = {"queue": pages[number - 1], "number": number, "pages": len(pages)}
    finding = {"find": sought, "found": found[:MOST_FOUND], "fitting": len(found)}
    return page("queue", request, place=place, iterations=iterations, totals=totals, **alarms, **paging, **finding)


@router.get("/next")
def next_form(request: FromStaff) -> Response:
    """The next form to sign after `id`: in its squad while any is left there, and then in the queue's order."""
    place, after = request.place, request.asked.get("id")
    with request.records() as records:
        squads = visible_squads(records).get(place)
        if squads is None:
            raise NotFound
        queue = queued_squads(records, request.setup, place, squads)
    people = [person for squad in queue for person in squad.people]
    ids = [person["candidate_id"] for person in people]
    if after in ids:
        at = ids.index(after)
        mates = next(squad.people for squad in queue if people[at] in squad.people)
        later = mates[mates.index(people[at]) + 1 :]
        # After signing, the squad may have fallen in the queue, so the rest is read from the top.
        people = later + (people if people[at]["version"] else people[at + 1 :] + people[:at])
    due = next((person["candidate_id"] for person in people if person["to_sign"]), None)
    return RedirectResponse(
        request.address("/forms", place) if due is None else request.address("/form", place, id=due), 303
    )


@router.get("/form")
def form_page(request: FromStaff) -> Response:
    if "id" not in request.asked:
        raise NotFound
    candidate = request.asked["id"]
    with request.records() as records:
        squad = request.squad_in(records)
        receipts = records.receipts(squad, candidate)
        lookups = records.lookups(**request.place.columns(), candidate_id=candidate)
    form = Form(squad, candidate)
    return page(
        "form",
        request,
        place=squad.place,
        form=form,
        ids=list(squad.people),
        traits=traits_with_remarks(form, form.edited) if form.edited else [],
        patterns=[row for row in rater_patterns(squad) if row["candidate_id"] == form.candidate],
        themes=themes_with_remarks(form, form.edited) if form.edited else [],
        receipts=standing(receipts),
        history=history(form, receipts, lookups),
    )


@router.get("/squad")
def squad_page(request: FromStaff) -> Response:
    with request.records() as records:
        squad = request.squad_in(records)
        lookups = records.lookups(**squad.place.columns())
        late = records.mending().late_notice(squad.place)
    forms = [Form(squad, candidate) for candidate in squad.people]
    # An amendment needs its own reason, so it is signed from its own page.
    ready = [form for form in forms if not (form.blockers or form.signed)]
    lookups.sort(key=lambda row: row["made_at"], reverse=True)
    patterns = rater_patterns(squad)
    brief = current_brief(squad, forms)
    shown = {"patterns": patterns, "lookups": lookups, "brief": brief_entries(brief, squad.setup.settings.rubric)}
    return page("squad", request, place=squad.place, squad=squad, forms=forms, ready=ready, late=late, **shown)


@router.get("/concerns")
def concerns_page(request: FromStaff) -> Response:
    with request.records() as records:
        concerns = records.concerns()
        lookups = records.lookups(kind="concern", target=[row["concern_id"] for row in concerns])
    rubrics = {cycle: request.rubric_of(Place(cycle, 0)) for cycle in {row["cycle"] for row in concerns}}
    return page("concerns", request, place=None, concerns=concerns, lookups=lookups, rubrics=rubrics)
