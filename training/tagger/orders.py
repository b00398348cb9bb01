"""Composed talk in which people give and take orders, to train the shipped tagger on beside AMI."""

import random
import re
import tomllib
from pathlib import Path

import polars as pl

from ...tasks.models.tagger.turns import tag_lists

_PARTS_FILE = Path(__file__).with_suffix(".toml")
# The acts of an exchange. A slash is a change of speaker.
_EXCHANGES = [
    "order / consent",
    "order / receipt",
    "report order order",
    "report report order / consent offer",
    "question / answer report",
    "question / answer / order",
    "report question / answer",
    "report / receipt plan",
    "report plan / consent",
    "report report / report",
    "report offer",
]


def with_orders(turns: pl.DataFrame) -> pl.DataFrame:
    return pl.concat([turns.with_columns(tag_lists(turns["tags"])), _composed()], how="diagonal_relaxed")


def _composed(transcripts: int = 90, exchanges: int = 30) -> pl.DataFrame:
    """A turns frame with one tagged act a row."""
    parts = tomllib.loads(_PARTS_FILE.read_text(encoding="utf-8"))
    rng, rows = random.Random(0), []
    for transcript in range(transcripts):
        for exchange in rng.choices(_EXCHANGES, k=exchanges):
            for speaker, acts in zip(rng.sample("ABCD", 3), exchange.split("/"), strict=False):
                for act in acts.split():
                    rows.append(
                        (f"orders-{transcript}", len(rows), speaker, _say(act, parts, rng), [parts["tags"][act]])
                    )
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text", "tags"], orient="row")


def _say(act: str, parts: dict, rng: random.Random) -> str:
    (do, did), (also, _) = _task(parts, rng), _task(parts, rng)
    name, thing, soon, earlier = (rng.choice(parts[kind]) for kind in ("names", "things", "soon", "earlier"))
    frame = rng.choice(parts["frames"][act])
    text = frame.format(do=do, did=did, also=also, name=name, thing=thing, soon=soon, earlier=earlier)
    text = re.sub(r" +(?=[ .,?])", "", text)
    return text[0].upper() + text[1:]


def _task(parts: dict, rng: random.Random) -> tuple[str, str]:
    """A task to do, and the same one done."""
    verb, past, *objects = rng.choice(parts["tasks"]).split("|")
    rest = f"{rng.choice(rng.choice([objects, parts['things']]))} {rng.choice(parts['tails'])}"
    return f"{verb} {rest}", f"{past} {rest}"
