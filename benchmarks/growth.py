"""Times each feature at one size and at ten times that, through the door that users take.

    python benchmarks/growth.py [--prose FILE] [SECTION...]

FILE has a remark on each line, and is used again from the top if it runs out. Without it, remarks are made from the
demo's, whose sentences repeat and are read once.
"""

import argparse
import itertools
import random
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from unittest import mock

import make_company
import peerbrief
import polars as pl
from fastapi.testclient import TestClient
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import build_app
from peerbrief.schemas.workspace import Workspace
from speed import SEED, command, talks, write_workbook

ORIGIN = "http://127.0.0.1:8000"
SCALES = ("Contribution", "Communication", "Reliability", "Quality of work", "Teamwork")
QUESTIONS = ("What should this person keep doing?", "What should this person start doing?")
TURNS_A_MINUTE = 15

# What is timed, its smaller size, and a function that gives the seconds for a size.
Case = tuple[str, int, Callable[[int], float]]


def seconds(call: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    call(*arguments)
    return time.perf_counter() - start


def invented_remarks(rng: random.Random) -> Iterator[str]:
    texts = [text for side in make_company.demo_remarks().values() for group in side.values() for text in group]
    while True:
        yield make_company.vary(rng.choice(texts), rng)


class Cases:
    def __init__(self, folder: Path, prose: Path | None) -> None:
        self.folder, self.rng, self.turns = folder, random.Random(SEED), talks(500)
        lines = prose.read_text(encoding="utf-8").splitlines() if prose else []
        self.remarks = itertools.cycle(lines) if lines else invented_remarks(self.rng)

    def new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.folder))

    def some_remarks(self, count: int) -> list[str]:
        return list(itertools.islice(self.remarks, count))

    def commands(self) -> Iterator[Case]:
        yield "`run`, a squad: words in each remark", 6, self.long_remarks
        yield "`init --from` and `run`, a course: students", 60, self.course
        yield "`run`, one transcript: minutes", 18, self.meeting

    def pages(self) -> Iterator[Case]:
        self.upload(2)
        yield "Bring files: workbooks", 20, self.upload

    def long_remarks(self, words: int) -> float:
        make_company.make(source := self.new_folder(), squads=1, seed=SEED)
        sheets, prose = make_company.read(source / "sheets.csv"), (w for text in self.remarks for w in text.split())
        for sheet in sheets:
            sheet |= {name: " ".join(itertools.islice(prose, words)) for name in sheet if "remark" in name}
        make_company.write(source / "sheets.csv", sheets)
        return command("run", source, "-w", self.new_folder())[0]

    def course(self, students: int) -> float:
        source, workspace = self.new_folder(), self.new_folder()
        names = self.rng.sample(list(itertools.permutations(make_company.SYLLABLES, 4)), students)
        people = [
            {"Student ID": f"S{n}", "Name": f"{a}{b} {c}{d}".title(), "Email": f"s{n}@uni.example", "Team": n // 5 + 1}
            for n, (a, b, c, d) in enumerate(names)
        ]
        survey = [
            {"Email Address": rater["Email"], "Who are you rating?": ratee["Name"]}
            | {scale: self.rng.randint(1, 5) for scale in SCALES}
            | {question: next(self.remarks) for question in QUESTIONS}
            for first in range(0, students, 5)
            for rater, ratee in itertools.product(people[first : first + 5], repeat=2)
        ]
        make_company.write(source / "roster.csv", people)
        make_company.write(source / "survey.csv", survey)
        return command("init", "--from", *source.iterdir(), "-w", workspace)[0] + command("run", "-w", workspace)[0]

    def meeting(self, minutes: int) -> float:
        return command("run", self.talk_file(minutes * TURNS_A_MINUTE), "--kind", "debrief", "-w", self.new_folder())[0]

    def talk_file(self, turns: int) -> Path:
        path, texts = self.new_folder() / "talk.txt", self.turns["text"].head(turns)
        speakers = itertools.cycle(("Abara", "Bielski", "Corvin", "Delacroix", "Eriksen"))
        path.write_text("".join(f"{next(speakers)}: {text}\n" for text in texts), encoding="utf-8")
        return path

    def upload(self, raters: int) -> float:
        make_company.make(source := self.new_folder(), seed=SEED)
        by_rater = itertools.groupby(make_company.read(source / "sheets.csv"), lambda sheet: sheet["rater_id"])
        for rater, sheets in itertools.islice(by_rater, raters):
            write_workbook(source / f"{rater}.xlsx", list(sheets))
        link = Link("Staff")
        app = build_app(Workspace(self.new_folder()), [link], 8000, mock.Mock(state="current", is_taking_in=False))
        client = TestClient(app, base_url=ORIGIN, headers={"Origin": ORIGIN})
        client.get(link.address(8000))

        def bring() -> None:
            for path in (source / "roster.csv", *source.glob("*.xlsx")):
                client.post("/bring/file", params={"name": path.name}, content=path.read_bytes()).raise_for_status()
            [version, *_] = re.findall(r'data-version="(\w+)"', client.get("/bring").text)
            client.post("/bring/take", json={"version": version}).raise_for_status()

        return seconds(bring)

    def api(self) -> Iterator[Case]:
        scores = self.turns.group_by("transcript_id").agg(score=pl.col("text").str.len_chars().mean())
        tagger, predictor = peerbrief.TurnTagger.default(), peerbrief.ScorePredictor().fit(self.turns.head(900), scores)
        tagged = self.turns.with_columns(tagger.predict(self.turns)["tags"])

        def pick_quotes(texts: list[str]) -> object:
            return [peerbrief.pick_quotes(texts[at : at + 15]) for at in range(0, len(texts), 15)]

        calls: dict[str, tuple[Callable[..., object], Callable[[int], object]]] = {
            name: (getattr(peerbrief, name), self.some_remarks)
            for name in ("screen_remarks", "printable_parts", "correct_spelling", "classify_sentences")
        } | {
            "pick_quotes": (pick_quotes, self.some_remarks),
            "read_transcript": (peerbrief.read_transcript, self.talk_file),
            "TurnTagger.fit": (lambda turns: peerbrief.TurnTagger().fit(turns), tagged.head),
            "TurnTagger.predict": (tagger.predict, self.turns.head),
            "ScorePredictor.fit": (lambda turns: peerbrief.ScorePredictor().fit(turns, scores), self.turns.head),
            "ScorePredictor.predict": (predictor.predict, self.turns.head),
            "find_action_items": (peerbrief.find_action_items, self.turns.head),
            "find_debrief_points": (peerbrief.find_debrief_points, self.turns.tail),
        }
        for name, (call, given) in calls.items():
            call(given(900))
            yield f"`{name}`: texts", 1_500, lambda size, call=call, given=given: seconds(call, given(size))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", default=["commands", "pages", "api"], metavar="SECTION")
    parser.add_argument("--prose", type=Path, metavar="FILE")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        cases = Cases(Path(scratch), options.prose)
        print("| Measure | Size | Seconds | At ten times the size | Ratio |", "|---|---|---|---|---|", sep="\n")
        for section in options.sections:
            for measure, size, timed in getattr(cases, section)():
                small, large = timed(size), timed(10 * size)
                print(f"| {measure} | {size:,} | {small:.2f} | {large:.2f} | {large / small:.1f} |", flush=True)
