"""Decides what becomes of every part of every sheet."""

from typing import NamedTuple

import polars as pl

from ..ingest.file_versions import Predecessors
from ..ingest.roster.membership import squad_key
from ..ingest.roster.pairs import Pairs
from ..ingest.roster.people import People
from ..ingest.sheets.values import UNKNOWN
from .closures import Closed, Moment
from .parts import USED, set_aside, set_state
from .rankings import check_rankings
from .versions import choose_versions, clear_corrected, sheet_predecessors, withdraw


class _Files(NamedTuple):
    """The files that have sheets in the iteration, for any squad."""

    ids: pl.Series
    predecessors: Predecessors


def settle(parts: pl.DataFrame, now: Moment, closed: Closed, pairs: Pairs) -> pl.DataFrame:
    """The parts with their people, state and fault: as they are now, or as they were when their squad closed."""
    files = _Files(parts["file_id"].unique(), sheet_predecessors(parts))
    present = _settle(_identified(parts, pairs).with_columns(as_of=pl.lit(now.batch, pl.Int64)), now, files)
    if not closed:
        return present
    frozen = pl.concat(_as_closed(parts, squads, files, pairs.self_ratings) for squads in _alike(closed)).unique(
        ["sheet", "part", "question"], keep="first"
    )
    taken_back = present.filter(pl.col("state") == "withdrawn")["sheet"]
    frozen = frozen.with_columns(
        note=pl.when(USED & pl.col("sheet").is_in(taken_back.implode()))
        .then(pl.lit("withdrawal_waits"))
        .otherwise("note")
    )
    later = present.join(frozen, on="sheet", how="anti")
    in_closed = pl.col("rater_id").is_in(_ids_in(now, set(closed))).fill_null(False)
    live = pl.col("state").is_in(["used", "set_aside"])
    standing = frozen.filter(live).select("key", "content").unique().with_columns(repeat=True)
    later = later.join(standing, on=["key", "content"], how="left", validate="m:1")
    later = set_state(later, in_closed & live & pl.col("repeat").is_not_null(), "superseded")
    waits = in_closed & ((live & pl.col("fault").ne_missing("about_leaver")) | (pl.col("note") == "part_erased"))
    later = set_state(later, waits.fill_null(False), "set_aside", "squad_closed")
    return pl.concat([frozen, later.drop("repeat").with_columns(note=pl.when(~in_closed).then("note"))])


def settle_unplaced(parts: pl.DataFrame, now: Moment, pairs: Pairs) -> pl.DataFrame:
    """Rows with no iteration all wait, until their file is withdrawn or taken in again."""
    batch = pl.col("batch")
    current = now.files.filter(batch == batch.max().over("path"), batch == batch.max().over("sha256"))
    parts = set_state(_identified(parts, pairs), pl.col("content").is_null(), "blank")
    parts = set_state(parts, USED & ~pl.col("file_id").is_in(current["file_id"].implode()), "superseded")
    return set_aside(parts, USED, "unplaced").with_columns(note=pl.lit(None, pl.String))


def _identified(parts: pl.DataFrame, pairs: Pairs) -> pl.DataFrame:
    return parts.join(pairs.identify(parts), on=["rater", "ratee"], validate="m:1")


def _settle(parts: pl.DataFrame, moment: Moment, files: _Files) -> pl.DataFrame:
    """`parts` are some raters' parts, each with the batch `as_of` which it is judged."""
    ids = {key: person.candidate_id for key, person in moment.roster.people.items()}
    parts = choose_versions(withdraw(parts, moment.withdrawals, ids), files.predecessors)
    parts = clear_corrected(parts, moment.files.with_columns(here=pl.col("file_id").is_in(files.ids.implode())))
    fault = pl.col("people_fault")
    parts = set_aside(parts, fault.is_in(["no_roster", "about_leaver"]).fill_null(False), fault)
    parts = set_aside(parts, ~pl.col("finished"), "unfinished")
    parts = set_aside(parts, fault.is_not_null(), fault)
    parts = set_aside(parts, ~pl.col("asked"), "not_asked")
    parts = set_aside(parts, pl.col("conflict").fill_null(False), "conflicting_sheets")
    parts = set_aside(parts, (pl.col("part") == "assessment") & (pl.col("value") == UNKNOWN), "unknown_mark")
    parts = set_aside(parts, (pl.col("part") == "score") & (pl.col("value") == UNKNOWN), "unknown_score")
    parts = set_aside(parts, (pl.col("part") == "remarks") & ~pl.col("has_trait"), "no_usable_trait")
    return check_rankings(parts, moment.roster.members())


def _alike(closed: Closed) -> list[Closed]:
    """Squads that were closed with the same withdrawals and people, and so can be settled at one go."""
    groups: list[tuple[Moment, Closed]] = []
    for key, moment in closed.items():
        for first, squads in groups:
            if first.withdrawals.height == moment.withdrawals.height and first.roster.people == moment.roster.people:
                squads[key] = moment
                break
        else:
            groups.append((moment, {key: moment}))
    return [squads for _, squads in groups]


def _as_closed(parts: pl.DataFrame, squads: Closed, files: _Files, self_ratings: bool) -> pl.DataFrame:
    last = max(squads.values(), key=lambda moment: moment.batch)
    pairs = Pairs(People(last.roster.people.values()), self_ratings)
    as_of = {who: squads[squad_key(pairs.people.by_id[who].unit)].batch for who in _ids_in(last, set(squads))}
    spellings = [typed for typed in parts["rater"].unique() if as_of.keys() & pairs.people.fits(typed)]
    theirs = _identified(parts.filter(pl.col("rater").is_in(spellings)), pairs)
    theirs = theirs.with_columns(as_of=pl.col("rater_id").replace_strict(as_of, default=None, return_dtype=pl.Int64))
    return _settle(theirs.filter(pl.col("batch") <= pl.col("as_of")), last, files)


def _ids_in(moment: Moment, squads: set[tuple[str, ...]]) -> list[str]:
    return [person.candidate_id for person in moment.roster.people.values() if squad_key(person.unit) in squads]
