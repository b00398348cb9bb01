"""Times the commands on inputs of several shapes, as ratios to a company's first run.

    python benchmarks/speed.py [SECTION...]

All times are of whole processes. Memory is the peak over all of a command's processes, with shared pages counted once.
"""

import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import make_company
import polars as pl
import psutil
from peerbrief.app.review.background_runs import BackgroundRuns
from peerbrief.flows.request import Request
from peerbrief.schemas.workspace import Workspace
from peerbrief.tasks.render.spreadsheet import Tab, workbook
from peerbrief.training.actions.corpus import read_debriefs

SEED = 8


def command(*words: object, watch_memory: bool = False) -> tuple[float, int]:
    """Seconds and peak bytes."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([Path(sys.executable).with_name("peerbrief"), *map(str, words)], stdout=subprocess.DEVNULL)
    while watch_memory and process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_full_info().pss for each in [process, *process.children(recursive=True)]))
        time.sleep(0.5)
    if process.wait():
        sys.exit(f"peerbrief {words[0]} exited {process.returncode}")
    return time.perf_counter() - start, peak


def write_workbook(path: Path, rows: make_company.Rows) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(workbook({"Sheets": Tab(list(rows[0]), [list(row.values()) for row in rows])}))


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.company = self.make("company")
        self.sheets = make_company.read(self.company / "sheets.csv")
        self.first = command("run", self.company, "-w", folder / "first")[0]

    def make(self, name: str, **size: int) -> Path:
        make_company.make(self.folder / name, **{"seed": SEED} | size)
        return self.folder / name

    def run(self, workspace: str, *files: object) -> float:
        return command("run", *files, "-w", self.folder / workspace)[0]

    def looks(self, workspace: str, size: str) -> Iterator[tuple[str, float]]:
        for words in (["run"], ["status"], ["sql", "SELECT * FROM ranks_by_platoon"]):
            name = "nothing changed" if words == ["run"] else f"`{words[0]}`"
            yield f"{name}, {size}", min(command(*words, "-w", self.folder / workspace)[0] for _ in range(3))

    def commands(self) -> Iterator[tuple[str, float]]:
        yield "`--help`", min(command("--help")[0] for _ in range(3))
        yield from self.looks("first", "one company")
        yield "first run, one squad", self.run("squad-run", self.make("squad", squads=1))

    def large(self) -> Iterator[tuple[str, float]]:
        seconds, peak = command("run", self.make("ten", squads=120), "-w", self.folder / "ten-run", watch_memory=True)
        yield f"first run, ten companies (peak {peak / 1e9:.2f} GB)", seconds
        yield from self.looks("ten-run", "ten companies")

    def shapes(self) -> Iterator[tuple[str, float]]:
        roster = self.company / "roster.csv"
        write_workbook(self.folder / "sheets.xlsx", self.sheets)
        yield "first run from one workbook", self.run("xlsx-run", roster, self.folder / "sheets.xlsx")
        by_rater = defaultdict(list)
        for sheet in self.sheets:
            by_rater[sheet["rater_id"]].append(sheet)
        for rater, sheets in by_rater.items():
            write_workbook(self.folder / "raters" / f"{rater}.xlsx", sheets)
        yield (
            f"first run from {len(by_rater)} single-rater workbooks",
            self.run("raters-run", roster, self.folder / "raters"),
        )

        people = [person | {"platoon": 1, "squad": 1} for person in make_company.read(roster)[:60]]
        pool = make_company.demo_remarks()
        sheets = make_company.squad_sheets([person["candidate_id"] for person in people], pool, 1, random.Random(SEED))
        (self.folder / "sixty").mkdir()
        make_company.write(self.folder / "sixty" / "roster.csv", people)
        make_company.write(self.folder / "sixty" / "sheets.csv", list(sheets))
        yield "first run, one squad of 60 (3,540 sheets)", self.run("sixty-run", self.folder / "sixty")

    def history(self) -> Iterator[tuple[str, float]]:
        for cycle in range(1, 6):
            source = self.make(f"cycle{cycle}", iterations=5, seed=SEED + cycle)
            sheets = make_company.read(source / "sheets.csv")
            make_company.write(source / "sheets.csv", [row for row in sheets if cycle < 5 or row["iteration"] != "5"])
            self.run("history", source, "--cycle", cycle)
        make_company.write(self.folder / "last.csv", [row for row in sheets if row["iteration"] == "5"])
        yield "fifth iteration of a fifth cycle", self.run("history", self.folder / "last.csv", "--cycle", 5)
        yield from self.looks("history", "25 iterations")

    def pages(self) -> Iterator[tuple[str, float]]:
        source, runs = self.company / "sheets.csv", BackgroundRuns(Workspace(self.folder / "first"))
        for sheet, which in zip(self.sheets, ("first", "next"), strict=False):
            sheet["assessment"] = "below" if sheet["assessment"] != "below" else "above"
            make_company.write(source, self.sheets)
            start = time.perf_counter()
            runs.ask(Request(files=(str(source),)))
            if not runs.wait(600) or runs.failure:
                sys.exit(f"The pages' run failed: {runs.failure}")
            yield f"one sheet corrected, the pages' {which} run", time.perf_counter() - start
        runs.stop()

    def transcripts(self) -> Iterator[tuple[str, float]]:
        for count in (100, 1000):
            talks(count).write_csv(self.folder / f"talks{count}.csv")
            yield f"first run, {count:,} transcripts", self.run(f"talks{count}", self.folder / f"talks{count}.csv")


def talks(count: int) -> pl.DataFrame:
    """The model-written debriefs, over and over, with a number added to each turn."""
    debriefs = read_debriefs()
    return pl.DataFrame(
        {"transcript_id": f"t{number}", "team_id": f"team{number}", "kind": "debrief"}
        | {"turn": turn, "speaker": speaker, "text": f"{text} {number}"}
        for number in range(count)
        for turn, speaker, text in debriefs[number % len(debriefs)].talk.rows
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        print(
            "| Measure | Seconds | Of a first run |",
            "|---|---|---|",
            f"| first run | {bench.first:.2f} | 100% |",
            sep="\n",
        )
        for section in sys.argv[1:] or ("commands", "shapes", "large", "history", "transcripts", "pages"):
            for measure, seconds in getattr(bench, section)():
                print(f"| {measure} | {seconds:.2f} | {seconds / bench.first:.1%} |", flush=True)
