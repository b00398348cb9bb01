import csv
import io
import json

import duckdb
import openpyxl
import pytest
from harness import agreeing, roster

TRICKY = "SELECT '=1+1' AS a, '- late' AS b, -2 AS change, 'José Muñoz' AS name, '007' AS id"


def test_a_table_shows_text_as_it_is(sample):
    assert sample("sql", TRICKY).text.split("\n")[2].split() == ["=1+1", "-", "late", "-2", "José", "Muñoz", "007"]
    assert sample("sql", "SELECT last_name FROM results WHERE false").status == 0


def test_csv_opens_in_excel_with_text_as_text_and_numbers_as_numbers(sample):
    raw = sample("sql", TRICKY, "--format", "csv").raw
    assert raw.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(raw.decode("utf-8-sig"))))[1] == ["'=1+1", "'- late", "-2", "José Muñoz", "007"]


def test_a_workbook_holds_no_formula(sample, tmp_path):
    assert sample("sql", TRICKY, "-o", tmp_path / "out.xlsx").status == 0
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.value for cell in cells] == ["=1+1", "- late", -2, "José Muñoz", "007"]
    assert [cell.data_type for cell in cells] == ["s", "s", "n", "s", "s"]


def test_json_is_a_list_of_records(sample):
    expected = [{"a": "=1+1", "b": "- late", "change": -2, "name": "José Muñoz", "id": "007"}]
    assert json.loads(sample("sql", TRICKY, "--format", "json").text) == expected


def test_a_wrong_or_writing_query_is_refused(sample):
    for query in ("SELECT nothing FROM results", "DELETE FROM results"):
        assert sample("sql", query).status == 2
    assert len(sample.ranks()) == 9


def test_markup_and_formulas_in_input_stay_text(office):
    people, sheets = roster("ABCD"), agreeing("ABCD")
    people[0]["last_name"] = "<i>=Abara</i>"
    for row in sheets:
        row["positive_remark_1"] = "Is <b>loud</b> and motivated on every hike."
    office.run(people, sheets)
    assert "<i>=Abara</i>" in office.form_text("A") and "<b>loud</b>" in office.form_text("A")


@pytest.mark.parametrize("query", ["", " ", ";", "-- a note", "/* a note */ ;"])
def test_an_empty_query_is_wrong_usage(sample, query):
    outcome = sample("sql", query)
    assert outcome.status == 2 and "is empty" in outcome.text and "SHOW TABLES" in outcome.text


@pytest.mark.parametrize("kind", ["table", "csv", "json", "xlsx"])
@pytest.mark.parametrize(
    "query",
    [
        "SET threads = 1",
        "CREATE TEMP TABLE notes (note TEXT)",
        "FROM test_all_types()",
        "SELECT '\\xff'::BLOB, MAP {DATE '2026-01-01': 1}, DATE '0001-01-01', 'nan'::DOUBLE, repeat('9', 400)::BIGNUM",
    ],
)
def test_any_result_can_be_exported(sample, tmp_path, query, kind):
    outcome = sample("sql", query, "--format", kind, "-o", tmp_path / "out")
    assert outcome.status == 0, outcome.text
    assert (tmp_path / "out").stat().st_size


def test_json_is_valid_at_any_depth(sample):
    query = "SELECT ['nan'::DOUBLE] AS list, MAP {DATE '2026-01-01': 1.5} AS map"
    assert json.loads(sample("sql", query, "--format", "json").text) == [{"list": [None], "map": {"2026-01-01": 1.5}}]


def test_a_value_that_cannot_be_fetched_is_explained(sample):
    outcome = sample("sql", "SELECT INTERVAL 2000000000 DAYS")
    assert outcome.status == 2 and "AS VARCHAR" in outcome.text


@pytest.mark.parametrize("damage", ["emptied", "no tables", "overwritten", "cut short", "zeroed"])
def test_a_damaged_warehouse_is_named_with_the_remedy(sample, office, damage):
    whole = sample.workspace.warehouse.read_bytes()
    office.workspace.private.mkdir(parents=True)
    if damage == "no tables":
        duckdb.connect(office.workspace.warehouse).close()
    else:
        headers = whole[: 3 * 4096]
        remains = {"emptied": b"", "overwritten": b"notes" * 9999, "cut short": whole[:20_000]}
        office.workspace.warehouse.write_bytes(remains.get(damage, headers.ljust(len(whole), b"\0")))
    outcome = office("sql", "FROM results")
    assert outcome.status == 1 and "only a copy" in outcome.text and "peerbrief run" in outcome.text
