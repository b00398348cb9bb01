"""Brings each squad's brief under private/ up to date."""

import json
from itertools import groupby

from ...schemas.context import Place, Setup
from ...schemas.drafts import Row, unit_of
from ...schemas.workspace import BRIEFS, brief_path, digest
from ...sql.review import iteration_of
from ...sql.store import Store, open_store
from ...tasks.assemble.brief import squad_brief
from ...tasks.render.brief import brief_page
from ..inputs.rubrics import cycle_setup
from ..inputs.squad_files import concerns_of, open_items, read_queue
from ..runtime.delivery import remove_outputs, write_output
from ..runtime.freshness import code_key
from ..runtime.session import Session


def write_briefs(session: Session) -> None:
    """An iteration's are made again only when its forms, or its cycle's open concerns or items, have changed."""
    pages, wanted = {}, set()
    with open_store(session.workspace) as store:
        concerns = [row for row in store.rows("review_concerns") if not row["actions"]]
        for state in store.rows("brief_states"):
            place = Place(state["cycle"], state["iteration"])
            items, setup = open_items(store, place.cycle), cycle_setup(store, session.setup, place.cycle)
            key = digest(code_key(), setup.key, state["forms"], concerns, items)
            paths = [brief_path(place.cycle, place.iteration, tuple(unit)) for unit in state["units"]]
            wanted.update(paths)
            if not all(session.outputs.has(path, key) for path in paths):
                pages |= {path: (key, page) for path, page in _pages(setup, store, place, concerns, items).items()}
    for path in wanted & pages.keys():
        write_output(session, path, *pages[path])
    remove_outputs(session, set(session.outputs.under(f"{BRIEFS}/")) - wanted)


def _pages(setup: Setup, store: Store, place: Place, concerns: list[Row], items: list[Row]) -> dict[str, bytes]:
    forms = {
        row["candidate_id"]: json.loads(row["content"]) for row in store.table_rows("forms", **iteration_of(place))
    }
    pages = {}
    for unit, rows in groupby(read_queue(store, place, setup, None), unit_of):
        squad, people = Place(place.cycle, place.iteration, unit), {row["candidate_id"]: row for row in rows}
        brief = squad_brief(people.values(), forms, concerns_of(squad, people, concerns), items)
        pages[brief_path(place.cycle, place.iteration, unit)] = brief_page(brief, squad, setup.settings.rubric)
    return pages
