"""Drives peerbrief as staff do, and makes small squads to give it."""

import csv
import io
import json
import os
import subprocess
import sys
import time
from contextlib import redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import duckdb
import openpyxl
import pdfplumber
import psutil
from peerbrief.app.cli import execute
from peerbrief.deployments import running
from peerbrief.flows.runtime.session import Host
from peerbrief.schemas.workspace import Workspace

SAMPLE = Path(__file__).parent / "data" / "squad"
PEERBRIEF = [sys.executable, "-P", "-m", "peerbrief"]
SURNAMES = ["Abara", "Bielski", "Corvin", "Delacroix", "Eriksen", "Fujita", "Galloway", "Hruska", "Imbert", "Jovanovic",
            "Kessler", "Lindgren", "Moreau", "Novak", "Okonkwo", "Petrakis", "Quintero", "Rasmussen"]  # fmt: skip
REMARKS = {
    "positive": [
        ("endurance", "Finishes every hike near the front."),
        ("knowledge", "Knows the order format well."),
        ("initiative", "Starts work before being told."),
    ],
    "negative": [
        ("tact", "Is too blunt when correcting others."),
        ("bearing", "Loses composure during inspections."),
        ("decisiveness", "Takes too long to make a decision."),
    ],
}


def roster(ids, squad=1, platoon=1):
    return [
        {"candidate_id": id, "last_name": SURNAMES[n % len(SURNAMES)], "first_name": "Sam"}
        | {"company": "A", "platoon": platoon, "squad": squad}
        for n, id in enumerate(ids)
    ]


def sheet(rater, ratee, rank, assessment="within", iteration=1):
    row = {"iteration": iteration, "rater_id": rater, "ratee_id": ratee, "rank": rank, "assessment": assessment}
    for side, remarks in REMARKS.items():
        for slot, (trait, text) in enumerate(remarks, 1):
            row |= {f"{side}_trait_{slot}": trait, f"{side}_remark_{slot}": text}
    return row


def ranked(orders, iteration=1):
    """Sheets from each rater's list of squadmates, best first."""
    return [
        sheet(rater, ratee, rank, iteration=iteration)
        for rater, order in orders.items()
        for rank, ratee in enumerate(order, 1)
    ]


def agreeing(ids, iteration=1):
    """Sheets of a squad that agrees on the order given."""
    return ranked({rater: [id for id in ids if id != rater] for rater in ids}, iteration)


def own_words(sheets):
    """The same sheets, with a remark on endurance that differs from rater to rater."""
    feats = {"A": "hike", "B": "run", "C": "march", "D": "swim", "E": "climb", "F": "patrol"}
    return [
        row | {"positive_remark_1": f"Finishes every {feats.get(row['rater_id'], 'hike')} near the front."}
        for row in sheets
    ]


def read_rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({column: None for row in rows for column in row}))
        writer.writeheader()
        writer.writerows(rows)
    return path


def pdf_pages(path):
    with pdfplumber.open(path) as pdf:
        return [" ".join((page.extract_text(use_text_flow=True) or "").split()) for page in pdf.pages]


def wait_until(condition, seconds=60):
    """A bound against hanging, not a measure of speed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def processes_of(spawned):
    """What is still running of a spawned command and all that it started."""
    found = []
    for process in psutil.process_iter():
        with suppress(OSError, psutil.Error):
            if os.getsid(process.pid) == spawned.pid and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


class Outcome(NamedTuple):
    status: int
    text: str
    raw: bytes = b""


class Office:
    """A workspace. Calling it runs a command in this process; `spawn` runs one as a process of its own."""

    def __init__(self, folder, prefect_host):
        self.folder, self.root, self.prefect_host = folder, folder / "workspace", prefect_host
        self.workspace = Workspace(self.root)

    def __call__(self, *arguments):
        raw = io.BytesIO()
        output = io.TextIOWrapper(raw, encoding="utf-8", write_through=True)
        with (
            mock.patch.object(running, "run_pipeline", self.run_flow),
            redirect_stdout(output),
            redirect_stderr(output),
        ):
            status = execute([*map(str, arguments), "-w", str(self.root)])
        return Outcome(status, raw.getvalue().decode(errors="replace"), raw.getvalue())

    def run_flow(self, workspace, request, say=lambda *progress: None):
        _, workers = self.prefect_host()
        return running.run_flow(workspace, request, Host(workers, say))

    def spawn(self, *arguments, **options):
        command = [*PEERBRIEF, *map(str, arguments), "-w", str(self.root)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        return subprocess.Popen(command, **pipes, start_new_session=True, **options)

    def status(self):
        return json.loads(self("status", "--json").text)

    def file(self, name, rows):
        return write_rows(self.folder / name, rows)

    def run(self, people, sheets, *options):
        return self("run", self.file("roster.csv", people), self.file("sheets.csv", sheets), *options)

    def run_sample(self):
        return self("run", SAMPLE / "roster.csv", SAMPLE / "sheets.csv")

    def configure(self, toml):
        self.root.mkdir(exist_ok=True)
        self.workspace.settings.write_text(toml, encoding="utf-8")

    def query(self, sql, *parameters):
        with duckdb.connect() as connection:
            connection.execute(f"ATTACH '{self.workspace.warehouse}' AS warehouse (READ_ONLY); USE warehouse")
            return connection.execute(sql, parameters).fetchall()

    def ranks(self, iteration=1):
        return dict(self.query("SELECT candidate_id, rank FROM results WHERE iteration = ?", iteration))

    def forms(self, iteration=1):
        paths = self.root.glob(f"out/*/iteration-{iteration}/forms/*.pdf")
        return {path.name.partition("_")[0]: path for path in sorted(paths) if path.is_file()}

    def form_text(self, candidate, iteration=1):
        return " ".join(pdf_pages(self.forms(iteration)[candidate]))

    def form_times(self):
        return {candidate: path.stat().st_mtime_ns for candidate, path in self.forms().items()}

    def last_tasks(self, outcome):
        latest = "SELECT arg_max(run_id, started_at) FROM runs"
        return self.query(f"SELECT stage, subject FROM task_runs WHERE outcome = ? AND run_id = ({latest})", outcome)

    def drafts(self):
        """All that candidates and analysts get of the results."""
        tables = {name: self.query(f"FROM {name}") for name in ("results", "top_traits", "quotes")}
        return tables | {str(path.relative_to(self.root)): pdf_pages(path) for path in self.root.glob("out/**/*.pdf")}

    def published_text(self):
        """Every word under out/ and in the warehouse."""
        parts = [str(self.query(f"FROM {name}")) for (name,) in self.query("SHOW TABLES")]
        for path in self.root.glob("out/**/*.*"):
            if path.suffix == ".pdf":
                parts += pdf_pages(path)
            elif path.suffix == ".xlsx":
                parts += [str(list(tab.values)) for tab in openpyxl.load_workbook(path)]
            else:
                parts.append(path.read_text(encoding="utf-8"))
        return "\n".join(parts)
