"""CPU time of the review page's routes, on a copy of a workspace with its squads repeated up to 2,000 candidates.

python benchmarks/review_pages.py WORKSPACE
"""

import math
import re
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any
from unittest import mock

from fastapi.testclient import TestClient
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import build_app
from peerbrief.schemas.context import Place
from peerbrief.schemas.record import ROW_TABLES
from peerbrief.schemas.store import OF_CANDIDATE
from peerbrief.schemas.workspace import Workspace
from peerbrief.sql.review import current_basis
from peerbrief.sql.store import open_store
from peerbrief.tasks.configuration import load_setup

CANDIDATES, REPEATS, ORIGIN = 2000, 5, "http://127.0.0.1:8000"


def enlarge(workspace: Workspace) -> list[dict[str, Any]]:
    """Returns the last iteration's results that no concern holds up."""
    with open_store(workspace) as store:
        last = store.rows("iteration_inputs")[-1]
        place = Place(last["cycle"], last["iteration"])
        standings = store.table_rows("standings", **place.columns())
        copies = math.ceil(CANDIDATES / len(standings))
        for table in (*OF_CANDIDATE, *ROW_TABLES, "members", "squads", "drafted"):
            names = {"cycle", "company", "candidate_id", "rater_id"} & set(store.table(table).columns)
            renamed = ", ".join(f"{name} || {'' if name == 'cycle' else 'n ||'} '' AS {name}" for name in names)
            store.connection.execute(
                f"INSERT INTO {table} SELECT t.* REPLACE ({renamed}) FROM {table} t, range(1, {copies}) r(n)"
            )
        store.connection.execute("UPDATE drafted SET basis = ?", [current_basis(store, place, load_setup(workspace))])
        raised = {row["candidate_id"] for row in store.rows("concerns")}
    print(f"{copies * len(standings):,} candidates")
    return [row for row in standings if row["candidate_id"] not in raised]


def main(source: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(source / "private", Path(folder, "private"), ignore=shutil.ignore_patterns("cache", "prefect"))
        workspace, link = Workspace.create(folder), Link("Staff")
        people = enlarge(workspace)
        app = build_app(workspace, [link], 8000, mock.Mock(state="current"))
        client = TestClient(app, base_url=ORIGIN, headers={"Origin": ORIGIN})
        client.get(link.address(8000))
        seconds: dict[str, list[float]] = {}

        def timed(name: str, call: Callable[..., Any], path: str, **options: Any) -> str:
            began = time.process_time()
            answer = call(path, **options).raise_for_status()
            seconds.setdefault(name, []).append(time.process_time() - began)
            return answer.text

        for row in people[:REPEATS]:
            place = {name: row[name] for name in ("cycle", "iteration")}
            form = place | {"id": row["candidate_id"]}
            timed("home", client.get, "/")
            timed("queue", client.get, "/forms")
            timed("squad", client.get, "/squad", params=place | {n: row[n] for n in ("company", "platoon", "squad")})
            page = timed("form", client.get, "/form", params=form)
            hold = {"verb": "hold", "target": re.findall(r'data-show="remark-(\w+)"', page)[0]}
            timed("save", client.post, "/form/edit", params=form, json=hold | version_of(page))
            page = timed("form with a quote held back", client.get, "/form", params=form)
            timed("preview", client.get, "/form/pictures", params=form)
            timed("sign", client.post, "/form/sign", params=form, json=version_of(page))
            timed("next form", client.get, "/next", params=form)
        for name, taken in seconds.items():
            print(f"{name:30}{statistics.median(taken):6.2f} s")


def version_of(page: str) -> dict[str, str]:
    return {"version": re.findall(r'data-version="([^"]+)"', page)[0]}


if __name__ == "__main__":
    main(Path(sys.argv[1]))
