"""A stored file is read again once the rubric has questions for columns that were passed over."""

from dataclasses import replace
from typing import Any

import polars as pl

from ...schemas.rubric import FIRST_TEXT_SLOT
from ...schemas.settings import Settings
from ...schemas.table import Tables
from ...schemas.workspace import digest
from ...sql.store import Store
from .new_files import Incoming


def reading_key(settings: Settings) -> str:
    """Changes with the settings that decide which columns are read."""
    return digest([(question.kind, question.name, question.header) for question in settings.rubric.questions])


def standing_files(store: Store, settings: Settings) -> dict[str, dict[str, Any]]:
    """By its hash, each path's latest version that is not withdrawn. None if the rubric has no questions of its own."""
    if not (settings.rubric.scales or settings.rubric.texts):
        return {}
    files = store.table("files").sort("file_id").unique("path", keep="last", maintain_order=True)
    files = files.join(store.table("withdrawals"), on="file_id", how="anti", maintain_order="left")
    with_sheets = files.join(store.frame("placements"), on="file_id", how="semi", maintain_order="left")
    return {file["sha256"]: file for file in with_sheets.to_dicts()}


def says_more(store: Store, earlier: dict[str, Any], tables: Tables) -> bool:
    """Whether it now answers all the questions that it did, and another."""
    stored = {name: store.table(name, file_id=earlier["file_id"]) for name in ("scale_rows", "remark_rows")}
    return _questions(stored) < _questions(tables)


def as_version_of(file: Incoming, earlier: dict[str, Any]) -> Incoming:
    """Under the path and in the place that it had, even if it now comes as a copy."""
    cycle, iteration, kind = (earlier["asked"] or "//").rsplit("/", 2)
    place = {"cycle": cycle or None, "iteration": int(iteration) if iteration else None, "kind": kind or None}
    return file._replace(source=replace(file.source, name=earlier["path"], **place))


def _questions(tables: Tables) -> set[str]:
    texts = tables["remark_rows"].filter(pl.col("slot") >= FIRST_TEXT_SLOT)
    return {*tables["scale_rows"]["question"].unique(), *texts["trait"].unique()}
