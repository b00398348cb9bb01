"""A cycle's changes, as they reach the forms."""

import re
import shutil

import openpyxl
import pytest
from harness import agreeing, roster, sheet, write_rows

SIX = "ABCDEF"


def without(column, rows):
    return [{name: cell for name, cell in row.items() if name != column} for row in rows]


def marks_below(office, candidate="B", iteration=1):
    return office.query("SELECT below FROM results WHERE candidate_id = ? AND iteration = ?", candidate, iteration)[0][
        0
    ]


def test_ranks_close_up_after_a_dropout_whose_own_sheets_still_count(office):
    office.run(roster("ABCD"), agreeing("ABCD"))
    people = [person | {"status": "dropped" if person["candidate_id"] == "C" else ""} for person in roster("ABCD")]
    assert office("run", office.file("roster.csv", people)).status == 0
    assert office.query("SELECT candidate_id, rank, squad_size, raters FROM results") == [
        ("A", 1, 3, 3),
        ("B", 2, 3, 3),
        ("D", 3, 3, 3),
    ]
    assert list(office.forms()) == ["A", "B", "D"]
    assert "3 of 3" in office.form_text("D") and "Marks from 3 peers" in office.form_text("D")


def test_namesakes_get_a_form_each_and_a_bare_name_is_not_guessed(office):
    people, sheets = roster(["N1", "N2", "N3", "N4", "N5"]), agreeing(["N1", "N2", "N3", "N4", "N5"])
    for person in people[1:3]:
        person |= {"last_name": "Smith", "first_name": "John"}
    sheets[0]["ratee_id"] = "John Smith"
    outcome = office.run(people, sheets)
    assert outcome.status == 3 and re.search(r"row 2\b.*N2.*N3", outcome.text)
    assert len(office.forms()) == 5


def test_a_transfer_leaves_the_earlier_iteration_as_it_was(office):
    people = roster("ABCDE") + roster("VWXY", squad=2)
    office.run(people, agreeing("ABCDE") + agreeing("VWXY"))
    before, times = office.query("FROM results"), office.form_times()
    moved = [people[4] | {"squad": 2, "iteration": 2}]
    second = agreeing("ABCD", 2) + agreeing("EVWXY", 2)
    assert office("run", office.file("moved.csv", moved), office.file("second.csv", second)).status == 0
    assert office.form_times() == times
    assert office("run", "--iteration", 1, "--force").status == 0
    assert office.query("FROM results WHERE iteration = 1") == before
    assert office.query("SELECT squad, rank FROM results WHERE candidate_id = 'E' ORDER BY iteration") == [
        ("1", 5),
        ("2", 1),
    ]


def test_a_repeat_changes_nothing_and_a_cut_off_copy_is_reported(office):
    office.run(roster(SIX), agreeing(SIX))
    before, times, path = office.drafts(), office.form_times(), office.folder / "sheets.csv"
    assert "Nothing has changed" in office.run(roster(SIX), agreeing(SIX)).text
    path.write_bytes(path.read_bytes()[:3000])
    outcome = office("run", path)
    assert outcome.status != 0 and "sheets.csv" in outcome.text and "cut" in outcome.text
    assert (office.drafts(), office.form_times()) == (before, times)


def test_an_old_file_undoes_no_correction_wherever_it_is_put(office):
    office.run(roster(SIX), agreeing(SIX))
    office("run", office.file("fix.csv", [sheet("A", "B", 1, "below")]))
    for place in ("sheets.csv", "iteration-1/copy.csv"):
        (office.workspace.inbox / place).parent.mkdir(exist_ok=True)
        shutil.copy(office.folder / "sheets.csv", office.workspace.inbox / place)
        assert office("run").status == 0
        assert marks_below(office) == 1


def test_a_later_file_with_no_place_waits_until_it_is_given_one(office):
    office.run(roster(SIX), without("iteration", agreeing(SIX)))
    later = write_rows(office.workspace.inbox / "later.csv", without("iteration", agreeing(SIX[::-1])))
    outcome = office("run")
    assert outcome.status == 3 and "--iteration" in outcome.text
    assert office.ranks()["A"] == 1 and not office.forms(2)
    (office.workspace.inbox / "iteration-2").mkdir()
    later.rename(office.workspace.inbox / "iteration-2" / "later.csv")
    assert office("run").status == 0
    assert (office.ranks(1)["A"], office.ranks(2)["A"]) == (1, 6)


def test_an_inbox_file_placed_by_an_option_is_not_said_to_be_waiting(office):
    sheets = write_rows(office.workspace.inbox / "sheets.csv", without("iteration", agreeing(SIX)))
    outcome = office("run", office.file("roster.csv", roster(SIX)), sheets, "--iteration", 1)
    assert outcome.status == 0 and "Not taken in" not in outcome.text


def test_a_new_class_needs_a_cycle_and_leaves_the_last_alone(office):
    office.run(roster(SIX), agreeing(SIX))
    files = office.file("new-roster.csv", roster("UVWXYZ")[::-1]), office.file("new-sheets.csv", agreeing("UVWXYZ"))
    outcome = office("run", *files)
    assert outcome.status == 3 and "--cycle" in outcome.text
    assert office("run", *files, "--cycle", "Fall 2027").status == 0
    assert office.query("SELECT cycle, count(*) FROM results GROUP BY 1 ORDER BY 1") == [("1", 6), ("Fall 2027", 6)]
    assert len(list(office.root.glob("out/Fall 2027/iteration-1/forms/*.pdf"))) == 6


def test_sheets_that_were_set_aside_count_once_the_roster_has_their_person(office):
    assert office.run(roster(SIX)[:5], agreeing(SIX)).status == 3
    outcome = office("run", office.file("roster.csv", roster(SIX)))
    assert outcome.status == 0 and "Sam Fujita (F)" in outcome.text
    assert office.query("SELECT DISTINCT raters, squad_size FROM results") == [(5, 6)]


@pytest.mark.parametrize("what", [["fix.csv"], ["--rater", "Abara", "--ratee", "B"]])
def test_what_is_withdrawn_stays_out_though_its_file_is_still_in_the_inbox(office, what):
    office.run(roster(SIX), agreeing(SIX))
    write_rows(office.workspace.inbox / "fix.csv", [sheet("A", "B", 1, "below")])
    office("run")
    assert office("withdraw", *what, "--reason", "Sent by mistake").status == 0
    assert office("close", "A/1/1").status == office("run").status == 0
    assert marks_below(office) == 0
    assert office.query("SELECT raters FROM results WHERE candidate_id = 'B'") == [(5 if len(what) == 1 else 4,)]


def test_a_mistyped_id_goes_with_the_earlier_roster_and_a_withdrawn_file_is_named(office):
    office.run(roster([*SIX[:5], "FF"]), agreeing(SIX))
    mended = office.file("roster.csv", roster(SIX))
    assert "--earlier" in office("run", mended).text
    assert office("withdraw", mended, "--earlier", "--reason", "Mistyped id").status == 0
    outcome = office("run", mended)
    assert outcome.status == 0 and "Not used" not in outcome.text
    assert office.query("SELECT DISTINCT raters, squad_size FROM results") == [(5, 6)]
    assert office("withdraw", mended, "--earlier", "--reason", "Again").status == 2
    office("withdraw", mended, "--reason", "Wrong class")
    assert "same as a file that was withdrawn" in office("run", mended).text


def test_withdrawing_a_sheet_that_was_never_written_is_refused(office):
    office.run(roster(SIX), [row for row in agreeing(SIX) if row["rater_id"] != "A"] + [sheet("A", "A", 1)])
    outcome = office("withdraw", "--rater", "A", "--ratee", "B", "--reason", "Wrong person")
    assert outcome.status == 2 and "No sheet by A about B" in outcome.text
    assert "what A wrote on A in" in office("withdraw", "--rater", "A", "--reason", "All of them").text
    assert office("run").status == 0


def test_an_acknowledged_problem_hides_no_new_one(office):
    sheets = agreeing(SIX)
    sheets[0]["negative_trait_1"] = "swagger"
    outcome = office.run(roster(SIX), sheets)
    assert "swagger" not in outcome.text + office.published_text()
    assert "swagger" in str(list(openpyxl.load_workbook(office.workspace.problems)["Problems"].values))
    assert office("acknowledge", re.search(r"\[(\w{6})\]", outcome.text)[1], "--reason", "Rater is away").status == 0
    assert office("run").status == 0
    sheets[7]["assessment"] = "splendid"
    outcome = office.run(roster(SIX), sheets)
    assert outcome.status == 3 and "row 9" in outcome.text and "row 2," not in outcome.text


def test_sheets_for_a_closed_squad_wait_until_it_is_reopened(office):
    office.run(roster(SIX), agreeing(SIX))
    assert office("close", "A/1/1").status == 0
    outcome = office("run", office.file("late.csv", [sheet("A", "B", 1, "below")]))
    assert "reopen" in outcome.text and marks_below(office) == 0
    office("reopen", "A/1")
    assert office("run").status == 0 and marks_below(office) == 1


def test_lock_files_are_passed_over_and_unrelated_ones_are_not_kept(office):
    office.run(roster(SIX), agreeing(SIX))
    (office.workspace.inbox / "~$sheets.xlsx").write_bytes(b"lock")
    assert office("run").status == 0
    leave = write_rows(office.workspace.inbox / "leave.csv", [{"who": "zebrafish", "days": 3}])
    assert office("run").status == 3
    assert not any(b"zebrafish" in path.read_bytes() for path in office.workspace.private.rglob("*") if path.is_file())
    leave.unlink()
    assert office("run").status == 0
