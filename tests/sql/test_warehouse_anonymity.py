"""The warehouse that a real run of the sample squad publishes."""

import random
from collections import defaultdict

import pytest
from harness import SAMPLE, read_rows
from peerbrief.schemas.warehouse import OF_ITERATION, VIEWS

SIDES = ("positive", "negative")
FROM_THEMES = {"themes", "goals", "quotes", "sentences", "results"}


def with_other_writers(sheets, chance, regroup):
    """Each candidate gets the same remarks and marks, from other raters, in other slots, and paired anew on sheets."""
    groups = defaultdict(list)
    for sheet in sheets:
        groups[sheet["ratee_id"], "mark"].append((sheet, ["assessment"]))
        for side in SIDES:
            slots = [[f"{side}_trait_{n}", f"{side}_remark_{n}"] for n in (1, 2, 3)]
            groups[sheet["ratee_id"], side].append((sheet, [column for slot in slots for column in slot]))
            groups[sheet["ratee_id"], side, "slots", sheet["rater_id"]] = [(sheet, slot) for slot in slots]
    swap(groups, chance)
    groups.clear()
    for sheet in sheets if regroup else ():
        for side in SIDES:
            for n in (1, 2, 3):
                groups[sheet["ratee_id"], side, sheet[f"{side}_trait_{n}"]].append((sheet, [f"{side}_remark_{n}"]))
    swap(groups, chance)
    return chance.sample(sheets, len(sheets))


def swap(groups, chance):
    for cells in groups.values():
        values = [[sheet[column] for column in columns] for sheet, columns in cells]
        for (sheet, columns), others in zip(cells, chance.sample(values, len(values)), strict=True):
            sheet.update(zip(columns, others, strict=True))


@pytest.mark.parametrize("regroup", [False, True])
def test_no_table_or_row_order_changes_with_who_wrote_what(sample, office, regroup):
    """A theme counts raters, so what follows from themes may change with which remarks share a writer."""
    sheets = with_other_writers(read_rows(SAMPLE / "sheets.csv"), random.Random(3), regroup)
    assert not any(sheet in sheets for sheet in read_rows(SAMPLE / "sheets.csv"))
    assert office("run", SAMPLE / "roster.csv", office.file("from-zebrafish.csv", sheets)).status == 0
    assert len(sample.query("FROM remarks")) > 200
    changed = {name for name in OF_ITERATION | VIEWS if office.query(f"FROM {name}") != sample.query(f"FROM {name}")}
    assert changed <= (FROM_THEMES if regroup else set()), sorted(changed)
    assert "zebrafish" not in str(office.query("FROM task_runs"))
    assert b"zebrafish" not in office.workspace.warehouse.read_bytes()


def test_counts_add_up_and_the_run_is_logged(sample):
    assert sample.query("SELECT candidates, submitted, sheets, expected_sheets, rankings FROM participation") == [
        (9, 9, 72, 72, 9)
    ]
    assert sample.query("SELECT read, used, set_aside, superseded FROM row_counts") == [(72, 72, 0, 0)]
    assert sample.query(
        "SELECT string_agg(text, ' ' ORDER BY position) FROM sentences GROUP BY candidate_id ORDER BY candidate_id"
    ) == sample.query("SELECT paragraph FROM results")
    timed = "SELECT DISTINCT stage FROM runs JOIN task_runs USING (run_id) WHERE task_runs.seconds > 0"
    assert {"validate", "preprocess", "extract", "assemble", "render"} <= {stage for (stage,) in sample.query(timed)}
