"""Ranks and counts, from the sheets to the forms and the warehouse."""

import random

import pytest
from harness import SAMPLE, agreeing, ranked, read_rows, roster

TWELVE = [f"C{n:02}" for n in range(1, 13)]


def test_equal_means_share_a_place(office):
    assert office.run(roster("ABCD"), ranked({"A": "BCD", "B": "ACD", "C": "ABD", "D": "ACB"})).status == 0
    assert office.ranks() == {"A": 1, "B": 2, "C": 2, "D": 4}
    assert ["of 4, tied" in office.form_text(id) for id in "ABCD"] == [False, True, True, False]


def test_faulty_rankings_are_reported_together_and_the_rest_of_their_sheets_count(office):
    sheets = agreeing(TWELVE)
    sheets[2]["rank"], sheets[15]["rank"] = 2, 14
    outcome = office.run(roster(TWELVE), sheets)
    assert outcome.status == 3
    assert "sheets.csv, row 4" in outcome.text and "sheets.csv, row 17" in outcome.text
    office("close", "A/1/1"), office("run")
    assert office.query("SELECT DISTINCT raters, within FROM results") == [(11, 11)]
    assert office.query("SELECT DISTINCT raters FROM top_traits") == [(11,)]

    office("reopen", "A/1/1")
    assert office("run", office.file("sheets.csv", agreeing(TWELVE))).status == 0
    assert list(office.ranks().values()) == list(range(1, 13))


def test_not_submitting_earns_nothing_and_is_only_a_notice(office):
    outcome = office.run(roster("ABCDE"), [row for row in agreeing("ABCDE") if row["rater_id"] != "C"])
    assert outcome.status == 0
    assert office.ranks() == {"A": 1, "B": 2, "C": 3, "D": 4, "E": 5}
    assert "C Corvin, Sam (squad A/1/1): 0 of 4 sheets" in office("status").text


def test_rank_is_given_with_the_squads_size(office):
    small, large = [f"S{n:02}" for n in range(1, 9)], [f"L{n:02}" for n in range(1, 16)]
    office.run(roster(small) + roster(large, squad=2), agreeing(small) + agreeing(large))
    assert "7 of 8" in office.form_text("S07") and "7 of 15" in office.form_text("L07")
    assert office.query("SELECT relative_rank FROM results WHERE rank = 7 ORDER BY 1") == [(7 / 15,), (7 / 8,)]


def test_two_raters_give_no_form_and_no_result(office):
    sheets = [row for row in agreeing("ABCDEF") if row["ratee_id"] != "F" or row["rater_id"] in "AB"]
    outcome = office.run(roster("ABCDEF"), sheets)
    assert set(office.forms()) == set(office.ranks()) == set("ABCDE")
    assert office.query("SELECT count(*) FROM quotes WHERE candidate_id = 'F'") == [(0,)]
    assert "fewer than three raters" in outcome.text and "F Fujita" in outcome.text


@pytest.mark.parametrize("seed", [1, 2])
def test_row_order_and_who_wrote_what_change_nothing(sample, office, seed):
    shuffle = random.Random(seed).shuffle
    people, sheets = read_rows(SAMPLE / "roster.csv"), read_rows(SAMPLE / "sheets.csv")
    for person in people:
        about = [row for row in sheets if row["ratee_id"] == person["candidate_id"]]
        words = [{name: row[name] for name in row if name.startswith(("positive", "negative"))} for row in about]
        shuffle(words)
        for row, other_words in zip(about, words, strict=True):
            row |= other_words
    shuffle(people)
    shuffle(sheets)
    office.run(people, sheets)
    assert office.drafts() == sample.drafts()


def test_other_ids_change_no_result(sample, office):
    people, sheets = read_rows(SAMPLE / "roster.csv"), read_rows(SAMPLE / "sheets.csv")
    renamed = {person["candidate_id"]: f"Z{9 - n}" for n, person in enumerate(people)}
    office.run(
        *([{name: renamed.get(cell, cell) for name, cell in row.items()} for row in rows] for rows in (people, sheets))
    )
    by_name = """SELECT last_name, rank, assessment, paragraph, side, trait, position, text
        FROM results JOIN quotes USING (candidate_id) ORDER BY ALL"""
    assert office.query(by_name) == sample.query(by_name)
