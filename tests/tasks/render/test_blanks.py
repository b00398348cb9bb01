import io
import re

import openpyxl
import pdfplumber
import polars as pl
import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import Members
from peerbrief.tasks.ingest.files import read_file
from peerbrief.tasks.render.blanks import blank_workbooks, paper_sheets

MEMBERS = Members.of(
    {"company": "A", "platoon": "2", "first_name": "Al", "candidate_id": who, "last_name": name, "squad": squad}
    | {"active": name != "Gone"}
    for who, name, squad in [
        ("003", "Muñoz", "1"), ("001", "=1+1", "1"), ("002", "<b>Long</b>", "1"), ("004", "Gone", "1"),
        ("005", "Ng", "2"), ("006", "Ng", "2"), ("007", "Alone", "3"),
    ]
)  # fmt: skip


def filled(data, rows):
    book, output = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    for row in rows:
        for column, value in enumerate([1, "Above", "Tact", "- calm"], 3):
            book["Sheets"].cell(row, column, value)
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize("rubric", [Rubric(), Rubric(traits=("tact", "grit"), traits_per_side=1, squad="Crew")])
def test_a_filled_workbook_places_itself(rubric):
    settings = Settings(rubric=rubric)
    workbooks = blank_workbooks(MEMBERS, "26-1", 2, settings)
    assert sorted(name[:3] for name in workbooks) == ["001", "002", "003", "005", "006"]
    tables = read_file("file", filled(workbooks["003_Muñoz_26-1_iteration-2.xlsx"], [6]), settings)
    assert tables["problems"].is_empty()
    ranks = tables["ranking_rows"].select("cycle", "iteration", "rater", "ratee", "rank")
    assert ranks.rows() == [("26-1", 2, "003", "001", "1")]
    assert tables["remark_rows"]["text"].to_list() == ["- calm"] + [None] * (2 * rubric.traits_per_side - 1)


def test_names_are_text_and_choices_drop_down():
    data = blank_workbooks(MEMBERS, "1", 1, Settings())["003_Muñoz_1_iteration-1.xlsx"]
    book = openpyxl.load_workbook(io.BytesIO(data))
    tab = book["Sheets"]
    assert [(cell.value, cell.data_type) for cell in tab["B"][4:]] == [("<b>Long</b>, Al", "s"), ("=1+1, Al", "s")]
    choices = {
        str(rule.sqref): [cell.value for (cell,) in book["Lists"][rule.formula1.partition("!")[2].replace("$", "")]]
        for rule in tab.data_validations.dataValidation
    }
    assert choices["C5:C6"] == [1, 2]
    assert choices["D5:D6"] == ["Above", "Within", "Below"]
    assert len(choices["O5:O6"]) == 14
    assert read_file("file", data, Settings())["ranking_rows"].is_empty()


def test_paper_sheets_name_their_rows_in_the_clerk_s_workbook():
    files = paper_sheets(MEMBERS, "1", 2, Settings())
    assert list(files) == ["A-2-1.pdf", "A-2-2.pdf", "clerk_1_iteration-2.xlsx"]
    printed = []
    for name in list(files)[:2]:
        with pdfplumber.open(io.BytesIO(files[name])) as pdf:
            for page in pdf.pages:
                text = page.extract_text(y_tolerance=6)
                if rater := re.search(r"evaluation by .* \((\d+)\)", text):
                    assert page.page_number % 2 == 1
                    printed += [
                        (int(row), rater[1], who) for who, row in re.findall(r"\((\d+)\) Clerk’s row (\d+)", text)
                    ]
    typed = read_file("file", filled(files["clerk_1_iteration-2.xlsx"], range(5, 13)), Settings())
    assert len(printed) == 8
    assert typed["ranking_rows"].select("row", "rater", "ratee").rows() == printed


COURSE = Settings(
    rubric=Rubric(
        questions=[
            {"kind": "scale", "name": "Effort", "header": "How hard did they work?"},
            {"kind": "scale", "name": "On time", "labels": ["Never", "Sometimes", "Always"]},
            {"kind": "text", "name": "Keep doing"},
        ],
        self_ratings=True,
        levels=2,
        platoon="Section",
        squad="Team",
    )
)
CLASS = MEMBERS.with_columns(company=pl.lit(""))


def test_a_workbook_has_only_the_rubric_s_questions_and_a_row_for_oneself():
    tab = openpyxl.load_workbook(io.BytesIO(blank_workbooks(CLASS, "1", 1, COURSE)["003_Muñoz_1_iteration-1.xlsx"]))[
        "Sheets"
    ]
    assert [cell.value for cell in tab[4]][1:6] == [
        "Person rated", "How hard did they work?", "On time", "Keep doing", "Rater ID",
    ]  # fmt: skip
    assert tab["A2"].value.startswith("Section 2, Team 1 ·") and "teammates" in tab["A3"].value
    assert [(str(rule.sqref), rule.type) for rule in tab.data_validations.dataValidation] == [
        ("C5:C7", "whole"),
        ("D5:D7", "list"),
    ]
    assert tab["G7"].value == "003" and [cell.protection.locked for cell in tab[7][2:5]] == [False, False, True]


def test_a_filled_workbook_of_scales_reads_back():
    data = blank_workbooks(CLASS, "1", 1, COURSE)["003_Muñoz_1_iteration-1.xlsx"]
    assert read_file("file", data, COURSE)["scale_rows"].is_empty()
    book, output = openpyxl.load_workbook(io.BytesIO(data)), io.BytesIO()
    for cell, value in {"C5": 4, "D5": "Always", "E5": "Plans well.", "C7": 5}.items():
        book["Sheets"][cell] = value
    book.save(output)
    tables = read_file("file", output.getvalue(), COURSE)
    assert set(tables["scale_rows"].drop_nulls("answer").select("ratee", "question", "answer").rows()) == {
        ("002", "effort", "4"), ("002", "on time", "Always"), ("003", "effort", "5"),
    }  # fmt: skip
    assert tables["remark_rows"]["text"].drop_nulls().to_list() == ["Plans well."]


def test_paper_has_only_the_rubric_s_questions():
    with pdfplumber.open(io.BytesIO(paper_sheets(CLASS, "1", 1, COURSE)["2-1.pdf"])) as pdf:
        text = pdf.pages[0].extract_text()
    assert (text.count("How hard did they work?"), text.count("Keep doing"), text.count("Yourself:")) == (3, 2, 1)
    assert not re.search("rank|trait|assessment|squad|company", text, re.IGNORECASE)


def test_a_ranking_whose_highest_is_best_says_so():
    data = blank_workbooks(MEMBERS, "1", 1, Settings(rubric=Rubric(best_rank="high")))["003_Muñoz_1_iteration-1.xlsx"]
    tab = openpyxl.load_workbook(io.BytesIO(data))["Sheets"]
    assert tab["C4"].value == "Rank (highest = best)" and "from 2 (best) to 1" in tab["A3"].value
