"""`demo --course`, and all that its staff then see: a class with two levels, its own words, and no ranks or marks."""

import re
import shlex

import pytest
from dashboards import cells, tile
from dashboards import chromium as chromium
from dashboards import visit as visit
from harness import read_rows, write_rows
from staff import Staff, copy_of

NOT_THEIRS = re.compile(
    r"\b(squad|platoon|compan[yi]|candidate|counselor|rank|trait|assess|marks?\b)\w*|(?<!\w)/ENGR 2.*", re.I
)
TEAM = {"company": "", "platoon": "ENGR 210-01", "squad": "Team 1"}


def foreign_words(html):
    text = re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", html)
    return [found[0] for found in NOT_THEIRS.finditer(text)]


@pytest.fixture(scope="module")
def course(new_office):
    office = new_office()
    outcome = office("demo", "--course")
    assert outcome.status == 0, outcome.text
    return office


def test_the_class_has_one_free_rider_and_one_who_underrates_herself(course):
    flagged = "SELECT last_name, free_rider, self_view FROM contributions JOIN results USING (iteration, candidate_id)"
    assert course.query(f"{flagged} WHERE free_rider OR self_view IS NOT NULL ORDER BY ALL") == (
        [("Brandt", True, "above")] * 2 + [("Zhou", False, "below")] * 2
    )
    assert len(course.forms(2)) == 22
    assert course("demo").status == 2


def test_status_says_once_what_a_team_of_three_gets(course):
    text = course("status").text
    assert text.count("In a team of three or fewer") == 1 and "gradebook.csv" in text
    assert "(team ENGR 210-02/Team 3)" in text and foreign_words(text) == []


def test_lists_briefs_and_the_review_page_are_in_the_class_s_words(course):
    staff = Staff(course, "Dr Lee", "ENGR 210-01")
    pages = [staff.get("/forms"), staff.get("/squad", **TEAM), staff.get("/form", id="S20408"), staff.get("/concerns")]
    assert [page.status_code for page in pages] == [200] * 4
    files = [*course.root.glob("private/briefs/*/*/ENGR*"), *course.root.glob("out/*/*/problems.txt")]
    texts = [page.text for page in pages] + [file.read_text(encoding="utf-8") for file in files]
    assert len(files) == 12 and [word for text in texts for word in foreign_words(text)] == []


def test_the_dashboard_has_scores_and_nothing_of_ranks(course, visit):
    address = course.root / "out/1/iteration-2/dashboard.html"
    page = visit(address)
    assert tile(page, "Of those with").startswith("Likely free riders 1 of 22")
    assert [row[:2] for row in cells(page, "Self-rating far from the peers’")] == [
        ["Brandt, Tyler", "Far above"],
        ["Zhou, Mei Lin", "Far below"],
    ]
    means = course.query("SELECT peers_mean, self_mean FROM scores_by_company WHERE iteration = 2")
    assert [row[1:3] for row in cells(page, "Scores")[:5]] == [[f"{mean + 1e-9:.1f}" for mean in row] for row in means]
    for fragment in page.evaluate("[...PAGES.keys()]"):
        page.evaluate("fragment => { location.hash = fragment; show(); }", fragment)
        text = page.inner_text("body")
        assert foreign_words(text) == [] and not re.search("NaN|undefined|false|null", text), fragment


def test_a_suggested_command_runs_as_it_is_pasted(course, new_office, visit):
    office = copy_of(course, new_office)
    answers = read_rows(office.workspace.inbox / "iteration-2/survey.csv")
    team = ("priya", "mei", "marcus", "sofia")
    write_rows(
        office.workspace.inbox / "iteration-3/survey.csv",
        [row | {"Timestamp": "2026/12/07 9:00:00 AM"} for row in answers if row["Email Address"].startswith(team)],
    )
    text = office("run").text
    assert foreign_words(text) == []
    assert "close 'ENGR 210-01/Team 1'," in visit(office.root / "out/1/iteration-3/dashboard.html").inner_text("main")
    closed = office(*shlex.split(re.search(r"peerbrief (close .*) -w", text)[1]))
    assert "Closed: cycle 1, iteration 3, team ENGR 210-01/Team 1" in closed.text
    assert "Its teams are: ENGR 210-01/Team 1, " in office("close", "ENGR 210").text
