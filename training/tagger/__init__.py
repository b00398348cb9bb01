"""The discourse tagger, from AMI's dialogue acts and composed talk with orders in it."""

from pathlib import Path

import polars as pl

from ...tasks.models.tagger.turn_tagger import WEIGHTS_FILE, TurnTagger
from .orders import with_orders


def rebuild(ami_turns: Path) -> Path:
    TurnTagger().fit(with_orders(pl.read_parquet(ami_turns))).save(WEIGHTS_FILE)
    return WEIGHTS_FILE
