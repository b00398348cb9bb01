"""Writes the demo platoon's roster and sheets, the same every time.

Only `Random.random` is drawn on: it is the one method whose sequence Python keeps from version to version.
"""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from .cast import CAST, Candidate
from .remarks import Entry, deal
from .story_files import read_stories

SEED = 1775
ITERATIONS = (1, 2)
ABOVE_FROM, BELOW_UNDER = 7.2, 3.4
TYPOS = {
    "always": "alwasy", "because": "becuase", "before": "befor", "candidates": "canidates", "decision": "decison",
    "everyone": "evryone", "formation": "formaton", "people": "poeple", "platoon": "plattoon", "should": "shoud",
    "something": "somthing", "their": "thier", "until": "untill", "without": "wihtout",
}  # fmt: skip

Row = dict[str, str | int]


def write_platoon(folder: Path) -> list[Path]:
    """Write the roster and one file of sheets per iteration into `folder`, and return their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    stories = read_stories()
    # Two sequences, so that editing a story moves no rank.
    ranking, writing = Random(SEED), Random(SEED + 1)
    paths = [_write(folder / "roster.csv", list(_roster()))]
    for iteration in ITERATIONS:
        present = [candidate for candidate in CAST if len(candidate.levels) >= iteration]
        squadmates = {one: [other for other in present if other.squad == one.squad and other != one] for one in present}
        dealt = {one: deal(stories[one.id, iteration], one, squadmates[one], iteration, writing) for one in present}
        sheets = [
            standing | _remark_cells(rater, dealt[ratee][rater], writing)
            for rater in present
            for ratee, standing in _standings(rater, squadmates[rater], iteration, ranking)
        ]
        paths.append(_write(folder / f"sheets-iteration-{iteration}.csv", sheets))
    return paths


def _roster() -> Iterator[Row]:
    for candidate in CAST:
        row: Row = {
            "candidate_id": candidate.id,
            "last_name": candidate.last_name,
            "first_name": candidate.first_name,
            "company": "A",
            "platoon": 1,
            "squad": candidate.squad,
        }
        yield row | {"iteration": 1, "status": "active"}
        if len(candidate.levels) < len(ITERATIONS):
            yield row | {"iteration": len(candidate.levels) + 1, "status": "dropped"}


def _standings(
    rater: Candidate, squadmates: list[Candidate], iteration: int, random: Random
) -> Iterator[tuple[Candidate, Row]]:
    """The top of each of one rater's sheets. Rank and mark come from the same impression, so they agree."""
    leniency = random.random() - 0.5
    impressions = {
        ratee: ratee.levels[iteration - 1] + leniency + 2 * (random.random() - random.random()) for ratee in squadmates
    }
    for ratee, impression in impressions.items():
        standing: Row = {
            "iteration": iteration,
            "rater_id": rater.id,
            "ratee_id": ratee.id,
            "rank": 1 + sum(other > impression for other in impressions.values()),
            "assessment": "above" if impression >= ABOVE_FROM else "below" if impression < BELOW_UNDER else "within",
        }
        yield ratee, standing


def _remark_cells(rater: Candidate, entries: list[Entry], random: Random) -> Row:
    cells: Row = {}
    for side in ("positive", "negative"):
        for slot, entry in enumerate((entry for entry in entries if entry.side == side), start=1):
            verbatim = entry.planted or not entry.trait
            cells[f"{side}_trait_{slot}"] = entry.trait
            cells[f"{side}_remark_{slot}"] = entry.text if verbatim else _as_written_by(rater, entry.text, random)
    return cells


def _as_written_by(rater: Candidate, remark: str, random: Random) -> str:
    if rater.habit == "capitals":
        return remark.upper()
    if rater.habit == "lower case":
        return remark.lower().removesuffix(".")
    if rater.habit == "typos" and random.random() < 0.6:
        return re.sub(r"\w+", lambda word: TYPOS.get(word[0], word[0]), remark)
    return remark


def _write(path: Path, rows: list[Row]) -> Path:
    # The byte-order mark makes Excel show the accents.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path
