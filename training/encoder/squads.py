"""Whole squads, written by models that had not seen the catalogue. They are for measuring, and never trained on."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from ...schemas.sheets import Members, Remarks
from .corpus import CORPUS

SQUADS = CORPUS / "squads"
_UNIT = {"company": "A", "platoon": "1", "squad": "1"}
_SIDES = {"+": "positive", "-": "negative"}


class WrittenSquad(NamedTuple):
    members: pl.DataFrame
    remarks: pl.DataFrame
    # A row for each of `remarks`: `stories` has its writer's own labels, and `labels` the catalogue's ids.
    answers: pl.DataFrame
    stories: dict[tuple[str, str], str]  # By candidate and label, the behaviour in its writer's words.


def read_squad(path: Path) -> WrittenSquad:
    members, rows, stories = [], [], {}
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            members.append({"candidate_id": str(len(members) + 1), "last_name": line[2:], "first_name": ""})
        elif line.startswith("="):
            stories[members[-1]["candidate_id"], line.split()[1]] = line.split(maxsplit=2)[2]
        else:
            rater, side, trait, told, labels, text = line.split("|")
            rows.append(
                {"rater_id": rater, "candidate_id": members[-1]["candidate_id"], "side": _SIDES[side]}
                | {"slot": len(rows), "trait": trait or "judgment", "text": text, "source": "", **_UNIT}
                | {"stories": told.replace(",", " ").split(), "labels": labels.replace(",", " ").split()}
            )
    answers = pl.DataFrame(rows, dict.fromkeys(("stories", "labels"), pl.List(pl.String)))
    return WrittenSquad(
        Members.of(each | _UNIT | {"active": True} for each in members), Remarks.of(rows), answers, stories
    )
