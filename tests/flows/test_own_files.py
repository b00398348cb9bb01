"""A school's own files, from `init --from` to forms."""

from pathlib import Path

import pytest

MISREAD = Path(__file__).parents[1] / "data" / "misread"
COURSE = [Path(__file__).parents[1] / "data" / "course" / name for name in ("roster.csv", "survey.csv")]


def test_a_course_needs_no_edit_and_its_files_may_be_given_again(office):
    assert office("init", "--from", *COURSE).status == 0
    for files in (COURSE, []):
        assert office("run", *files).status == 0
        assert len(office.forms()) == 9
        assert office.status()["files"] == 2
    scores = (
        "SELECT peers_mean, self_score FROM question_scores WHERE candidate_id = 'S101' AND question = 'contribution'"
    )
    assert office.query(scores) == [(2.25, 5)]


def test_columns_that_were_passed_over_are_read_once_the_rubric_has_them(office):
    office.configure('[rubric]\nself_ratings = true\nquestions = [{ kind = "scale", name = "Teamwork" }]\n')
    assert '"Contribution" (column D) holds scores' in office("run", *COURSE).text
    (office.root / "peerbrief.toml").unlink()
    assert office("init", "--from", *COURSE).status == 0
    assert office("run").status == 0
    assert office.query("SELECT count(DISTINCT question) FROM question_scores") == [(5,)]
    assert not [problem for problem in office.status()["problems"] if problem["code"] == "unread_column"]


@pytest.mark.parametrize(
    "name", ["reversed-rank-scale/sheets.csv", "msforms-likert-bare-names/forms.xlsx", "canvas-groups/sheets.csv"]
)
def test_sheets_are_read_by_a_roster_of_the_same_run(office, name):
    sheets = MISREAD / name
    assert office("run", sheets.with_name("roster.csv"), sheets).status == 0
    assert office.query("SELECT candidate_id, rank FROM results ORDER BY 1") == [(f"A20{n}", n) for n in range(1, 6)]


def test_two_rosters_with_a_team_1_each_are_not_merged(office):
    rosters = [
        office.file(
            f"{section}.csv", [{"ID": f"{section}{n}", "Name": f"L{n}, {section}", "Team": 1} for n in range(4)]
        )
        for section in "AB"
    ]
    assert "no teams are merged" in office("run", *rosters, "--cycle", "1").text
