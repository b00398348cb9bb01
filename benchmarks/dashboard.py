"""Time the dashboard's part of a run on invented companies of 204, and the page in Chromium.

python benchmarks/dashboard.py
"""

import random
import shutil
import tempfile
import time
from itertools import product

import polars as pl
from peerbrief.flows.results.dashboards import write_dashboards
from peerbrief.flows.runtime.freshness import code_key
from peerbrief.flows.runtime.outputs import Outputs
from peerbrief.flows.runtime.session import Session
from peerbrief.schemas.progress import Squads
from peerbrief.schemas.rubric import MARINE_TRAITS, SIDES, Rubric
from peerbrief.schemas.sheets import Members, Remarks, Scores
from peerbrief.schemas.workspace import Workspace
from peerbrief.sql.store import open_store
from peerbrief.sql.warehouse import publish_warehouse
from peerbrief.tasks.configuration import load_setup
from peerbrief.tasks.extract.numbers import squad_numbers
from playwright.sync_api import sync_playwright
from rater_patterns import honest_squad

SQUAD_SIZE = 17


def invented_results(companies: int, rng: random.Random) -> dict[str, pl.DataFrame]:
    squads = []
    for path in product("ABCDEFGHIJ"[:companies], "1234", "123"):
        unit = dict(zip(("company", "platoon", "squad"), path, strict=True))
        squad = honest_squad(SQUAD_SIZE, 0.6, rng)
        ids = {id: f"{''.join(path)}{n:02}" for n, id in enumerate(sorted(squad.people))}
        rankings, marks, _ = (part.with_columns(pl.col("^.*_id$").replace(ids)) for part in squad.frames())
        members = Members.of(
            unit | {"candidate_id": id, "last_name": f"Name{id}", "first_name": "Sam", "active": True}
            for id in ids.values()
        )
        remarks = Remarks.of(
            pair | {"side": side, "slot": slot, "trait": trait}
            for pair, side in product(marks.to_dicts(), SIDES)
            for slot, trait in enumerate(rng.sample(MARINE_TRAITS, 3), 1)
        )
        sheets = {"members": members, "rankings": rankings, "marks": marks, "remarks": remarks}
        sheets |= {"scores": Scores.of(), "own_marks": marks.clear()}
        state = unit | {"candidates": SQUAD_SIZE, "submitted": SQUAD_SIZE, "closed": False, "state": "published"}
        squads.append(squad_numbers(sheets, Rubric()) | {"members": members, "squads": Squads.of([state])})
    return {name: pl.concat(squad[name] for squad in squads) for name in squads[0]}


def milliseconds_to_write(workspace: Workspace) -> float:
    session = Session(workspace, None, load_setup(workspace), None, print, Outputs(workspace))
    began = time.process_time()
    write_dashboards(session)
    assert not session.failures
    return 1000 * (time.process_time() - began)


def browser_milliseconds(address: str) -> tuple[float, float]:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(address)
        opened = page.evaluate("performance.getEntriesByType('navigation')[0].domComplete")
        drill = """link => new Promise(done => {
            const began = performance.now();
            addEventListener('hashchange', () => done(performance.now() - began), {once: true});
            location.hash = link;
        })"""
        return opened, max(
            page.evaluate(drill, link) for link in ("unit/A/1", "unit/A/1/1", "candidate/A1101", "unit/")
        )


def main() -> None:
    code_key()  # A run has it already.
    print(f"| Candidates | Iterations | Newest changed | None changed | Size | Opens | Slowest drill |\n{'|---' * 7}|")
    for companies, iterations in ((1, 1), (1, 25), (10, 1), (10, 25)):
        with tempfile.TemporaryDirectory() as folder:
            workspace = Workspace.create(folder)
            versions = [invented_results(companies, random.Random(seed)) for seed in range(min(iterations, 2))]
            with open_store(workspace) as store:
                for iteration in range(1, iterations + 1):
                    for name, frame in versions[iteration % len(versions)].items():
                        store.append(name, frame, cycle="1", iteration=iteration)
            publish_warehouse(workspace)
            milliseconds_to_write(workspace)
            newest = workspace.out / f"1/iteration-{iterations}/dashboard.html"
            newest.unlink()
            changed, unchanged = milliseconds_to_write(workspace), milliseconds_to_write(workspace)
            opened, drilled = browser_milliseconds(newest.as_uri())
            print(
                f"| {companies * 12 * SQUAD_SIZE:,} | {iterations} | {changed:.0f} ms | {unchanged:.0f} ms "
                f"| {newest.stat().st_size / 1e6:.1f} MB | {opened:.0f} ms | {drilled:.0f} ms |"
            )


if __name__ == "__main__":
    main()
