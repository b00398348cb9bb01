"""Which version of each part of a sheet counts."""

import polars as pl

from ..ingest.file_versions import Predecessors, find_predecessors, with_since
from ..text.folding import id_key
from .parts import IS_RANK, USED, combined, set_state

_TIME, _BATCH, _FILLED = pl.col("submitted_at"), pl.col("batch"), pl.col("content").is_not_null()


def withdraw(parts: pl.DataFrame, withdrawals: pl.DataFrame, ids: dict[str, str]) -> pl.DataFrame:
    """Takes out withdrawn files, and withdrawn sheets with their later copies. `ids` has each id by its key."""
    filled = pl.col("state") != "blank"
    parts = set_state(
        parts, filled & pl.col("file_id").is_in(withdrawals["file_id"].drop_nulls().to_list()), "withdrawn"
    )
    sheets = withdrawals.drop_nulls(["rater_id", "ratee_id"]).select("rater_id", "ratee_id", "batch").rows()
    if not sheets:
        return parts
    pair = ["rater_id", "candidate_id"]
    limits = pl.DataFrame(
        [(ids.get(id_key(rater)), ids.get(id_key(ratee)), batch) for rater, ratee, batch in sheets],
        schema={"rater_id": pl.String, "candidate_id": pl.String, "until": pl.Int64},
        orient="row",
    )
    covered = (
        parts.filter(_FILLED)
        .join(limits.group_by(pair).max(), on=pair)
        .with_columns(seen=(pl.col("until") >= pl.col("first_taken")).any().over(*pair, "part", "content"))
        .filter(pl.col("seen").all().over("sheet"))
    )
    return set_state(parts, filled & pl.col("sheet").is_in(covered["sheet"].implode()), "withdrawn")


def pass_over_cut_rows(parts: pl.DataFrame, slots: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """A copy that is cut off inside its last remark must not replace the whole remark with the stump."""
    versions = files.select("file_id", "path").filter(pl.len().over("path") > 1)
    if versions.is_empty():
        return parts
    written = parts.filter(pl.col("part") == "remarks").select("sheet", "file_id", "tab", "row", "rater", "ratee")
    written = written.join(versions, on="file_id").with_columns(end=pl.col("row").max().over("file_id", "tab"))
    suspects = (
        written.filter(pl.col("row") == pl.col("end"))
        .join(written, on=["path", "tab", "row", "rater", "ratee"], suffix="_before")
        .filter(pl.col("file_id_before") < pl.col("file_id"), pl.col("end_before") > pl.col("end"))
    )
    if suspects.is_empty():
        return parts
    cells = slots.select("sheet", "side", "slot", "trait", "text")
    cut = (
        suspects.join(cells, on="sheet")
        .join(cells.rename({"sheet": "sheet_before"}), on=["sheet_before", "side", "slot"], suffix="_before")
        .group_by("sheet", "sheet_before")
        .agg(
            stumps=(pl.col("text") != pl.col("text_before")).sum(),
            begins=(pl.col("text_before").str.starts_with(pl.col("text"))).all(),
            same_traits=pl.col("trait").eq_missing(pl.col("trait_before")).all(),
        )
        .filter("begins", "same_traits", stumps=1)
    )
    return set_state(parts, (pl.col("part") == "remarks") & pl.col("sheet").is_in(cut["sheet"].implode()), "superseded")


def sheet_predecessors(parts: pl.DataFrame) -> Predecessors:
    return find_predecessors(parts.filter(_FILLED).with_columns(said=combined("rater", "ratee", "part", "content")))


def choose_versions(parts: pl.DataFrame, predecessors: Predecessors) -> pl.DataFrame:
    """Leaves in use at most one version of each part. `note` marks a winner that staff may not have meant."""
    # People who are not known cannot be told apart, so only their identical sheets are versions of one another.
    known = pl.col("rater_id").is_not_null() & pl.col("candidate_id").is_not_null()
    typed = combined("rater", "ratee", "sheet_content")
    parts = parts.with_columns(pair=pl.when(known).then(combined("rater_id", "candidate_id")).otherwise(typed))
    parts = parts.with_columns(key=combined("pair", "part", "question"))
    columns = ["key", "sheet", "file_id", "row", "batch", "path", "submitted_at", "finished", "content"]
    # A withdrawn version is no rival, but still tells how old a row is.
    versions = parts.filter(pl.col("state").is_in(["used", "withdrawn"]))
    versions = pl.concat([versions.select(*columns, "state"), _omissions(versions).select(*columns, "state")])
    versions = versions.filter(pl.len().over("key") > 1)
    versions = versions.with_columns(said=combined("content", "submitted_at", "finished"))
    versions = versions.with_columns(alike=pl.col("said").min().over("key") == pl.col("said").max().over("key"))
    rivals = with_since(versions.remove("alike"), predecessors).filter(USED)
    judged = _judge(rivals.with_columns(taken_in="batch", batch="since").filter(pl.len().over("key") > 1))
    verdicts = pl.concat([judged, _last_copies(versions.filter("alike", USED))], how="diagonal").drop_nulls("sheet")
    parts = parts.join(verdicts, on=["key", "sheet"], how="left", validate="m:1")
    parts = set_state(parts, pl.col("lost").fill_null(False), "superseded")
    return set_state(parts, ~_FILLED, "blank").drop("lost")


def _omissions(parts: pl.DataFrame) -> pl.DataFrame:
    """A blank rank for everyone whom a whole ranking leaves out, to replace what the rater gave them before."""
    ranks = parts.filter(IS_RANK & pl.col("rater_id").is_not_null())
    ranking = ["rater_id", "file_id", "tab", "row"]
    whole = ranks.filter("whole")
    return (
        whole.unique(ranking)
        .drop("key")
        .join(ranks.select("rater_id", "key").unique(), on="rater_id")
        .join(whole, on=[*ranking, "key"], how="anti")
        .with_columns(sheet=pl.lit(None, pl.UInt64), content=pl.lit(None, pl.UInt64))
    )


def _last_copies(copies: pl.DataFrame) -> pl.DataFrame:
    """A file that is saved again repeats nearly all its parts, and those need no judging."""
    return copies.sort("file_id", "row", "sheet").select("key", "sheet", lost=~pl.col("key").is_last_distinct())


def _judge(rivals: pl.DataFrame) -> pl.DataFrame:
    """For each rival: whether it `lost`, and whether it is in a `conflict` that nothing settles."""

    def most(value: pl.Expr, where: pl.Expr) -> pl.Expr:
        return pl.when(where).then(value).max().over("key")

    running, top = pl.col("running"), pl.col("top")
    rivals = rivals.with_columns(running=pl.col("finished") | ~pl.col("finished").any().over("key"))
    rivals = rivals.with_columns(
        latest=running & (most(_TIME, running) == _TIME).fill_null(False), untimed=running & _TIME.is_null()
    )
    latest, untimed = pl.col("latest"), pl.col("untimed")
    rivals = rivals.with_columns(top=latest & (most(_BATCH, latest) == _BATCH), untimed_batch=most(_BATCH, untimed))
    # A submission that each export repeats dates from the first of them, so it undoes no correction made since.
    repeated = latest & pl.col("content").eq_missing(most(pl.col("content"), top))
    rivals = rivals.with_columns(timed_batch=-most(-_BATCH, repeated))
    last = pl.max_horizontal("timed_batch", "untimed_batch")
    rivals = rivals.with_columns(top=(top & (pl.col("timed_batch") == last)) | (untimed & (last == _BATCH)))
    # Among equals a blank gives way, as the part came in another file.
    rivals = rivals.with_columns(top=top & (_FILLED | ~(top & _FILLED).any().over("key")))
    order = pl.col("file_id") * 2**32 + pl.col("row")
    rivals = rivals.with_columns(
        winning=most(pl.col("content"), top),
        chosen=top & (order == most(order, top)),
    )
    differs = pl.col("content").ne_missing(pl.col("winning"))
    newest_copy = pl.col("taken_in") == pl.when(top).then("taken_in").max().over("key", "content")
    rivals = rivals.with_columns(
        conflict=top & newest_copy & (top & differs).any().over("key"),
        chosen=pl.col("chosen") & (pl.col("sheet") == most(pl.col("sheet"), pl.col("chosen"))),
        replaced_batch=most(_BATCH, running & differs & _FILLED),
        first_batch=-most(-_BATCH, running & ~differs),
    )
    replaced = pl.col("replaced_batch")
    note = (
        pl.when(~_FILLED & replaced.is_not_null())
        .then(pl.lit("part_erased"))
        .when((pl.col("first_batch") < replaced) & (replaced < _BATCH) & (pl.col("first_batch") < _BATCH))
        .then(pl.lit("correction_undone"))
    )
    chosen = pl.col("chosen").fill_null(False)
    undone = pl.col("note") == "correction_undone"
    rivals = rivals.with_columns(note=pl.when(chosen & ~pl.col("conflict")).then(note))
    # Going back is only worth a notice if the correction was in another file.
    doubtful = rivals.filter(pl.col("key").is_in(rivals.filter(undone)["key"].implode()))
    others = doubtful.filter(differs & (replaced == _BATCH) & (pl.col("path") != most(pl.col("path"), chosen)))
    return rivals.select(
        "key",
        "sheet",
        "conflict",
        note=pl.when(~undone | pl.col("key").is_in(others["key"].implode())).then("note"),
        lost=~(chosen | pl.col("conflict")),
    )


def clear_corrected(parts: pl.DataFrame, files: pl.DataFrame) -> pl.DataFrame:
    """A sheet whose people were wrong has no key to be replaced by, so its correction is known by file or content.

    `here` marks the files that have sheets in this iteration.
    """
    wrong = USED & pl.col("people_fault").is_not_null() & (pl.col("people_fault") != "about_leaver")
    if parts.filter(wrong).is_empty():
        return parts
    # The same bytes come again when staff move a file to its cycle.
    again = pl.concat(
        [
            files.join(files.filter("here"), on="path").select("file_id", "batch", "batch_right"),
            files.join(files, on="sha256").select("file_id", "batch", "batch_right"),
        ]
    )
    again = again.filter(pl.col("batch_right") > _BATCH).group_by("file_id").agg(pl.col("batch_right").min())
    outdated = pl.col("file_id").replace_strict(again["file_id"], again["batch_right"], default=None) <= pl.col("as_of")
    parts = set_state(parts, wrong & outdated.fill_null(False), "superseded")

    standing = parts.filter(pl.col("state").is_in(["used", "superseded"]))
    standing = standing.join(parts.filter(wrong), on="sheet_content", how="semi")
    sheets = standing.with_columns(
        since=_BATCH.min().over("pair", "sheet_content"),
        ranked=IS_RANK.any().over("sheet"),
        written=(pl.col("part") == "remarks").any().over("sheet"),
    ).select("sheet", "sheet_content", "rater_id", "candidate_id", "submitted_at", "since", "ranked", "written")
    faulty = sheets.join(parts.filter(wrong), on="sheet", how="semi").unique("sheet")
    sound = sheets.join(standing.filter(pl.col("people_fault").is_null()), on="sheet", how="semi").unique("sheet")
    later = (pl.col("since_right") > pl.col("since")) | (pl.col("submitted_at_right") > _TIME)
    # Many sheets share a mark, and many raters give one person the same rank, so those alone prove nothing.
    telling = pl.col("written") | (pl.col("submitted_at_right") == _TIME)
    corrected = pl.concat(
        faulty.join(sound, on=["sheet_content", person]).filter(later & proof)["sheet"]
        for person, proof in (("rater_id", telling | pl.col("ranked")), ("candidate_id", telling))
    )
    return set_state(parts, wrong & pl.col("sheet").is_in(corrected.implode()), "superseded")
