"""Brings each squad's brief under private/ up to date."""

import json
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from ...schemas.context import Place, Setup
from ...schemas.drafts import Row, unit_of
from ...schemas.workspace import BRIEFS, brief_path, digest
from ...sql.review import iteration_of
from ...sql.store import Store, open_store
from ...tasks.assemble.brief import squad_brief
from ...tasks.render.brief import brief_page
from ..inputs.rubrics import cycle_setup
from ..inputs.squad_files import concerns_of, open_items, read_queue, shows_in
from ..runtime.delivery import remove_outputs, write_output
from ..runtime.freshness import code_key
from ..runtime.session import Session


def write_briefs(session: Session) -> None:
    """One is made again only when its forms, its iteration's open concerns or its cycle's items have changed."""
    pages, wanted = [], set()
    with open_store(session.workspace) as store:
        open_concerns = [row for row in store.rows("review_concerns") if not row["actions"]]
        items_of = cache(partial(open_items, store))
        for place, states in groupby(store.rows("brief_states"), lambda row: Place(row["cycle"], row["iteration"])):
            concerns = [row for row in open_concerns if shows_in(row, place)]
            items, setup = items_of(place.cycle), cycle_setup(store, session.setup, place.cycle)
            shared, stale = digest(code_key(), setup.key, concerns, items), {}
            for state in states:
                wanted.add(path := brief_path(place.cycle, place.iteration, unit := tuple(state["unit"])))
                if not session.outputs.has(path, key := digest(shared, state["forms"])):
                    stale[unit] = (path, key)
            if stale:
                people = read_queue(store, place, setup, stale)
                pages += [(*stale[unit], page) for unit, page in _pages(setup, store, place, people, concerns, items)]
    for path, key, page in pages:
        write_output(session, path, key, page)
    remove_outputs(session, set(session.outputs.under(f"{BRIEFS}/")) - wanted)


def _pages(
    setup: Setup, store: Store, place: Place, queue: list[Row], concerns: list[Row], items: list[Row]
) -> Iterator[tuple[tuple[str, ...], bytes]]:
    """For each squad in the queue."""
    theirs = iteration_of(place) | {"candidate_id": [row["candidate_id"] for row in queue]}
    forms = {row["candidate_id"]: json.loads(row["content"]) for row in store.table_rows("forms", **theirs)}
    for unit, rows in groupby(queue, unit_of):
        squad, people = Place(place.cycle, place.iteration, unit), {row["candidate_id"]: row for row in rows}
        brief = squad_brief(people.values(), forms, concerns_of(squad, people, concerns), items)
        yield unit, brief_page(brief, squad, setup.settings.rubric)
