"""Whole files: the shapes that staff bring, encodings, cut-off copies and limits."""

import contextlib
import csv
import gc
import io
import random
import unicodedata
from datetime import datetime
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief.schemas import limits
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.record import RECORD, ROW_TABLES
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.ingest.files import TABLES, UnrelatedFile, read_file
from peerbrief.tasks.validate.iteration import validate_iteration

DATA = Path(__file__).parents[2] / "data"
ROSTER = "candidate_id,last_name,first_name,company,platoon,squad\n"
SHEETS = "rater_id,ratee_id,rank,positive_trait_1,positive_remark_1\n"


def settled(paths):
    files = [read_file(path.name, path.read_bytes(), Settings()) for path in paths]
    assert [cause for file in files for cause in file["problems"]["cause"]] == []
    place = pl.col("cycle").fill_null("1"), pl.col("iteration").fill_null(1)
    record = {
        name: RECORD[name].check(pl.concat(file[name].with_columns(*place, file_id=n) for n, file in enumerate(files)))
        for name in ROW_TABLES
    }
    record["files"] = RECORD["files"].of(
        {"file_id": n, "batch": 1, "path": path.name, "taken_at": datetime(2026, 3, 15)} for n, path in enumerate(paths)
    )
    record |= {name: RECORD[name].of() for name in ("withdrawals", "closures", "fixes")}
    tables = validate_iteration(record, "1", 1, Settings())
    return [
        sorted(tables[name].drop("source", strict=False).rows()) for name in ("members", "rankings", "marks", "remarks")
    ]


@pytest.mark.parametrize("folder", sorted((DATA / "as-brought").iterdir()), ids=lambda folder: folder.name)
def test_each_shape_gives_the_clean_squad(folder):
    clean = settled([DATA / "squad/roster.csv", DATA / "squad/sheets.csv"])
    assert [len(table) for table in clean[:3]] == [9, 72, 72]
    assert settled(sorted(folder.iterdir())) == clean


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "decomposed"])
def test_a_name_is_spelt_right_in_any_encoding(read, encoding):
    text = ROSTER + "A1,Muñoz,José,A,2,1\n"
    data = unicodedata.normalize("NFD", text).encode() if encoding == "decomposed" else text.encode(encoding)
    assert read(data)["roster_rows"].select("first_name", "last_name").rows() == [("José", "Muñoz")]


def test_utf8_with_a_little_chinese_is_not_taken_for_windows_1252(read):
    remark = "皆畅艰控" * 10
    data = (DATA / "squad/sheets.csv").read_bytes().replace(b"Front of every run.", remark.encode())
    assert read(data)["remark_rows"]["text"][0].startswith(remark)


def test_rows_are_numbered_as_a_spreadsheet_shows_them(read):
    tables = read(f'sep=,\r\nTitle\n\n{SHEETS}A1,"O\'Neil, Jr.",1,tact,"One\r\n""two""\nthree"\n\nA1,A3,2,tact,=1+1\n')
    assert tables["remark_rows"].select("row", "ratee", "text").rows() == [
        (4, "O'Neil, Jr.", 'One\n"two"\nthree'),
        (6, "A3", "=1+1"),
    ]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.lists(st.text("ab é李😀,;|\t\n\"'=-<", min_size=1).map(str.strip).filter(bool), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_remarks_survive_any_separator(remarks, separator, encoding):
    text = io.StringIO()
    rows = [SHEETS.strip().split(","), *(["A1", f"B{n}", n, "tact", remark] for n, remark in enumerate(remarks))]
    csv.writer(text, delimiter=separator).writerows(rows)
    assert read_file("file", text.getvalue().encode(encoding), Settings())["remark_rows"]["text"].to_list() == remarks


@pytest.mark.parametrize(
    "end", ["A", "A1,A3,", "A1,A3,2,ta", 'A1,A3,2,tact,"A secret, and', 'A1,A3,2,tact,"A secret\n']
)
def test_a_cut_off_file_is_refused(read, end):
    with pytest.raises(InputError, match=r"row 3 .*cut off") as refusal:
        read(f"{SHEETS}A1,A2,1,tact,Good.\n{end}")
    assert "secret" not in str(refusal.value)


def test_a_file_may_lack_its_last_line_end(read):
    assert read(f"{SHEETS}A1,A2,1,tact,Good.")["problems"].is_empty()
    doubtful = read(f"{SHEETS}A1,A2,1,tact,Go")
    assert doubtful["remark_rows"]["text"].to_list() == ["Go"]
    assert doubtful["problems"].select("severity", "code").rows() == [("notice", "open_end")]


def test_an_unclosed_quote_does_not_swallow_rows(read):
    with pytest.raises(InputError, match="row 2 has a stray quotation mark"):
        read(f'{SHEETS}A1,A2,1,tact,"Good\nA1,A3,2,tact,"Fine, really"\n')


@pytest.mark.parametrize(
    "content",
    [
        "item,price\nboots,90\n",
        'Dear all,\n"Bring your name, rank and number.\n',
        "Name,Email,Phone\nBest,b@example.org,1\n",
        "Timestamp,Email,Favourite meal\n2026-03-14,b@example.org,chili\n",
        "A1,A2,1st,2nd,tact,A secret.\n",
        b"%PDF-1.7\n\x81\x8d\xff\x00",
        b"\x89PNG\r\n\x1a\n\x00\x00",
    ],
)
def test_other_files_are_unrelated(read, content):
    with pytest.raises(UnrelatedFile):
        read(content)


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_ROWS", "MAX_COLUMNS", "MAX_CELLS", "MAX_CELL_CHARACTERS"])
def test_limits(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(InputError, match="which is the limit"):
        read(SHEETS + "A1,A2,1,tact,Good.\n" * 2)


def test_a_damaged_file_is_read_or_refused_but_never_crashes(read):
    chance = random.Random(1)
    outcomes = 0
    for path in sorted((DATA / "as-brought").glob("*/*")):
        for _ in range(8):
            data = bytearray(path.read_bytes())
            for _ in range(3):
                at = chance.randrange(min(len(data), 1500))
                data[at : at + chance.randrange(9)] = chance.choice([b"", b",", b'"', b"\n", b"\xff", b"1", b"["])
            with contextlib.suppress(InputError):
                outcomes += set(TABLES) <= set(read(bytes(data)))
    assert outcomes > 10


@pytest.mark.parametrize(
    ("name", "kept"),
    [("Muñoz".encode().decode(encoding), "Muñoz") for encoding in ("cp1252", "mac_roman")]
    + [(name, name) for name in ("Nguyễn", "O’Neil", "JOÃO", "Åström", "Ângelo", "Šimůnek", "李", "Mª José")],
)
def test_a_name_is_kept_or_repaired(read, name, kept):
    assert read(f"{ROSTER}A2,{name},Al,A,1,1\n")["roster_rows"]["last_name"].to_list() == [kept]


@pytest.mark.parametrize(
    "name",
    ["Nguy?n", *(name.encode("mac_roman").decode("cp1252") for name in ("Ibáñez", "Muñoz", "José", "Müller", "Zoë"))],
)
def test_a_garbled_name_is_refused(read, name):
    with pytest.raises(InputError, match="garbled.*from row 3 on.*CSV UTF-8"):
        read(f"{ROSTER}A1,Best,Al,A,1,1\nA2,{name},Al,A,1,1\n")


def test_a_table_in_disguise_is_refused_with_its_cause(read, xlsx):
    for content, cause in [
        (b"%PDF-1.4\n", "is a PDF"),
        ("<html><table><tr><td>candidate_id</td></tr></table></html>", "web page"),
        (ROSTER.encode("utf-16-le"), "byte-order mark"),
        (xlsx({"Roster": [[ROSTER.strip()], ["A1,Best,Al,A,1,1"]]}), "Text to Columns"),
    ]:
        with pytest.raises(InputError, match=cause):
            read(content)


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_a_refused_file_leaves_the_garbage_collector_as_it_was(read, switch):
    switch()
    try:
        with pytest.raises(InputError):
            read("")
        assert gc.isenabled() == (switch is gc.enable)
    finally:
        gc.enable()
