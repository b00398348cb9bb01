"""Which of staff's edits hold, and which remarks they keep out of print. Light enough for the flow's own process."""

from collections.abc import Iterable

import polars as pl

from ...schemas.drafts import Row

# One candidate's edits that hold, by kind and target.
InForce = dict[tuple[str, str], Row]

EDIT_CONTENT = ("kind", "target", "value", "source", "reason")


def not_undone(edits: Iterable[Row]) -> list[Row]:
    """Oldest first."""
    edits = sorted(edits, key=lambda edit: edit["edit_id"])
    undone = {edit["target"] for edit in edits if edit["kind"] == "undo"}
    return [edit for edit in edits if edit["kind"] != "undo" and str(edit["edit_id"]) not in undone]


def next_to_redo(edits: Iterable[Row]) -> Row | None:
    """The edit that was undone last. A redo is recorded as a copy of it; any other edit leaves nothing to redo."""
    made: dict[str, Row] = {}
    undone: list[Row] = []
    for edit in sorted(edits, key=lambda edit: edit["edit_id"]):
        if edit["kind"] != "undo":
            made[str(edit["edit_id"])] = edit
            is_redo = undone and all(edit[name] == undone[-1][name] for name in EDIT_CONTENT)
            undone = undone[:-1] if is_redo else []
        elif edit["target"] in made:  # A purge may have erased it.
            undone.append(made[edit["target"]])
    return undone[-1] if undone else None


def in_force(edits: Iterable[Row]) -> InForce:
    latest = {(edit["kind"], edit["target"]): edit for edit in not_undone(edits)}
    return {key: edit for key, edit in latest.items() if edit["value"] is not None}


def remarks_under(edits: InForce, remarks: pl.DataFrame, *kinds: str) -> set[str]:
    """The ids of one candidate's remarks that have such an edit, and of any others that would print the same."""
    ids = [target for kind, target in edits if kind in kinds]
    if not ids:
        return set()
    edited = remarks.filter(pl.col("remark_id").is_in(ids), pl.col("printed") != "")
    twins = remarks.filter(pl.col("printed").is_in(edited["printed"].to_list()))
    return {*ids, *twins["remark_id"]}


def withheld_remarks(edits: pl.DataFrame, remarks: pl.DataFrame) -> list[str]:
    """The remarks whose own words must not be published, for any number of candidates: held back, or reworded."""
    about = remarks.filter(pl.col("candidate_id").is_in(edits["candidate_id"].unique().to_list()))
    by_candidate = edits.rows_by_key("candidate_id", named=True)
    return sorted(
        remark_id
        for (candidate,), own in about.partition_by("candidate_id", as_dict=True).items()
        for remark_id in remarks_under(in_force(by_candidate[candidate]), own, "hold", "wording")
    )
