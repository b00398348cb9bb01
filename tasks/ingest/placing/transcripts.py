"""Gives each arriving transcript its id, kind and cycle."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, takewhile
from pathlib import PureWindowsPath

import polars as pl

from ....schemas.problems import Problem, listed, problem
from ....schemas.table import Tables
from ....schemas.transcripts import SHARED_KINDS
from ....schemas.wording import counted
from ..transcripts.turns import file_stem
from .arrivals import Arrival, with_problem
from .revisions import StoredTalks

_CONTENT = {"turn_rows": ("turn", "speaker", "text", "tags", "kind"), "score_rows": ("score",)}


def place_transcripts(arrivals: list[Arrival], known: Tables) -> list[Tables]:
    """`known` has the record's files, transcript_versions and earlier_turns, as `place_files` describes them."""
    ids = _Ids(arrivals, known)
    placed = []
    for arrival in arrivals:
        tables = arrival.tables
        if tables["turn_rows"].height:
            turns, displaced = ids.fill(arrival)
            tables = tables | {"turn_rows": _stamped(turns, arrival)}
            tables = with_problem(tables, _another_talk(arrival.path, displaced)) if displaced else tables
        placed.append(tables)
    for table in _CONTENT:
        _set_aside_rivals(table, arrivals, placed)
    return placed


class _Ids:
    """A talk keeps its id when it is revised or moved. Another talk under the same file name or id gets a new one."""

    def __init__(self, arrivals: list[Arrival], known: Tables) -> None:
        versions = known["transcript_versions"].join(known["files"], on="file_id").sort("file_id")
        self.talks = StoredTalks(known["earlier_turns"])
        self.stored = set(versions["transcript_id"])
        stated = {
            name for arrival in arrivals for name in arrival.tables["turn_rows"]["transcript_id"].unique() if name
        }
        self.taken = {name.casefold() for name in self.stored | stated}
        alone = versions.filter(pl.col("file_id").is_unique())
        self.by_bytes = dict(alone.select("sha256", "transcript_id").iter_rows())
        self.by_path = dict(alone.group_by("path").agg(pl.col("transcript_id").reverse()).iter_rows())
        self.given: dict[object, str] = {}

    def fill(self, arrival: Arrival) -> tuple[pl.DataFrame, list[str]]:
        """The turns with their ids, and the new ids of those that came under another talk's name."""
        rows, ids, displaced = arrival.tables["turn_rows"], {}, []
        for stated, texts in rows.group_by("transcript_id", maintain_order=True).agg("text").iter_rows():
            earlier = self._numbered(stated) if stated else self.by_path.get(arrival.path, [])
            name = self.talks.revised_by(texts, earlier) if earlier else stated
            name = name or (None if stated else self.by_bytes.get(arrival.sha256))
            if name is None:
                name = self._new(arrival, stated, reused=bool(earlier))
                displaced += [name] * bool(earlier)
            ids[stated or ""] = name
        return rows.with_columns(pl.col("transcript_id").fill_null("").replace_strict(ids)), displaced

    def _numbered(self, stated: str) -> list[str]:
        """The stored talks that have come under this id."""
        return list(takewhile(self.stored.__contains__, chain([stated], _numbered(stated))))

    def _new(self, arrival: Arrival, stated: str | None, *, reused: bool) -> str:
        copy = (arrival.sha256, arrival.kind, stated)  # Two copies of a file in one run are one talk.
        if copy not in self.given:
            stem = stated or file_stem(arrival.path)
            names = chain([] if reused else [stem, PureWindowsPath(arrival.path).name], _numbered(stem))
            self.given[copy] = next(name for name in names if name.casefold() not in self.taken)
            self.taken.add(self.given[copy].casefold())
        return self.given[copy]


def _numbered(name: str) -> Iterator[str]:
    return (f"{name}-{number}" for number in count(2))


def _another_talk(path: str, names: list[str]) -> Problem:
    return problem(
        "another_talk",
        "This is a different talk from the one that came under the same name, so it is a new transcript, with a number "
        "after its id. The earlier talk and its action items stay.",
        "A score for it needs the new id, which is in private/problems.xlsx. If it should replace the earlier talk, "
        "run `peerbrief withdraw FILE --earlier`.",
        "notice",
        file=path,
        detail=listed(names, 200),
    )


def _stamped(turns: pl.DataFrame, arrival: Arrival) -> pl.DataFrame:
    """Where a column and a folder or option disagree on the kind, the private one holds."""
    asked = pl.lit(arrival.kind, pl.String)
    return turns.with_columns(
        pl.col("cycle").fill_null(pl.lit(arrival.cycle, pl.String)),
        kind=pl.col("kind").fill_null(asked) if arrival.kind in (None, *SHARED_KINDS) else asked,
    )


def _set_aside_rivals(table: str, arrivals: list[Arrival], placed: list[Tables]) -> None:
    """Nothing tells which of two differing versions in one run is the later, so neither counts."""
    givers: defaultdict[str, list[int]] = defaultdict(list)
    for at, tables in enumerate(placed):
        for name in set(tables[table]["transcript_id"]):
            givers[name].append(at)
    rivals: defaultdict[int, list[str]] = defaultdict(list)
    for name, files in sorted(givers.items()):
        if len(files) > 1:
            rows = (placed[at][table].filter(transcript_id=name).select(_CONTENT[table]).rows() for at in files)
            for at in files if len(set(map(frozenset, rows))) > 1 else ():
                rivals[at].append(name)
    for at, names in rivals.items():
        what = "turns or kind" if table == "turn_rows" else "score"
        cause = f"Another new file differs from this one on the {what} of {counted(len(names), 'transcript')}."
        remedy = "Both were set aside. Remove the wrong file, save the right one again, and run."
        fault = problem("rival_transcripts", cause, remedy, file=arrivals[at].path, detail=listed(names, 200))
        rest = placed[at][table].filter(~pl.col("transcript_id").is_in(names))
        placed[at] = with_problem(placed[at] | {table: rest}, fault)
