"""Themes, goals and the brief over two iterations, through real runs."""

import pytest
from harness import agreeing, pdf_pages, roster
from staff import Staff, copy_of, form_of, remark_id

SOFT = ["Nobody can hear him from the second rank.", "Speaks too quietly.", "His voice does not carry at all."]
LOUD = ["His command voice is loud and clear now.", "Projects his voice well.", "Has a strong voice these days."]
QUIET, BLUNT = "speaks too quietly to be heard", "speaks to others too harshly or bluntly"
BRIEF = "private/briefs/1/iteration-{}/A-1-1.html"


def sheets(iteration):
    rows = agreeing("ABCDEF" if iteration == 1 else "ABCDE", iteration)
    side, texts = ("negative", SOFT) if iteration == 1 else ("positive", LOUD)
    for row, text in zip((row for row in rows if row["ratee_id"] == "E"), texts, strict=False):
        row[f"{side}_remark_2"] = text
    return rows


@pytest.fixture(scope="module")
def run_once(new_office):
    """E is too quiet, and then finds a voice. F leaves."""
    office, people = new_office(), roster("ABCDEF")
    people.append(people[-1] | {"iteration": 2, "status": "dropped"})
    assert office.run(people, sheets(1) + sheets(2)).status == 0
    return office


@pytest.fixture
def school(run_once, new_office):
    return copy_of(run_once, new_office)


def themes(office, iteration=1):
    query = "SELECT theme, raters FROM themes WHERE candidate_id = 'E' AND iteration = ? AND side = 'negative'"
    return dict(office.query(query, iteration))


def goals(office, iteration=1):
    return [
        text for (text,) in office.query("SELECT text FROM goals WHERE candidate_id = 'E' AND iteration = ?", iteration)
    ]


def test_the_second_form_is_one_page_that_recalls_the_first(run_once):
    assert themes(run_once).items() >= {QUIET: 3, BLUNT: 5}.items()
    [page] = pdf_pages(run_once.forms(2)["E"])
    for text in ("Ranked 5 of 6", f"Was: {QUIET}. Now 3 of 4", "(5 of 5 then, 4 of 4 now)", *goals(run_once)):
        assert text in page
    assert not set(goals(run_once)) & set(goals(run_once, 2)) and all(goal in page for goal in goals(run_once, 2))


def test_staff_drop_and_reword_themes_and_set_goals_and_the_next_form_follows(school):
    staff, others = Staff(school), school.form_text("A", 2)
    assert all(text in staff.read("E") for text in SOFT)
    staff.edit("E", "no_theme", "harsh")
    staff.edit("E", "theme", "too_soft", "SNC is <i>hard</i> to hear.")
    assert staff.edit("E", "goals", text="One.\nTwo.\nThree.").status_code == 400
    staff.edit("E", "goals", text="1. Call the zither cadence daily.\n\n")
    seen = staff.version("E")
    assert school("run").status == 0 and staff.version("E") == seen
    assert BLUNT not in themes(school) and themes(school)["is <i>hard</i> to hear"] == 3
    assert "that SNC is <i>hard</i> to hear." in school.form_text("E") and BLUNT not in school.form_text("E")
    assert goals(school) == ["Call the zither cadence daily."]
    assert "zither" in school.form_text("E", 2) and "Was: is <i>hard</i> to hear." in school.form_text("E", 2)
    assert school.form_text("A", 2) == others and "&lt;i&gt;hard" in (school.root / BRIEF.format(1)).read_text()


def test_a_held_remark_no_longer_counts(school):
    staff = Staff(school)
    for text, raters in zip(SOFT, (2, None), strict=False):
        staff.edit("E", "hold", remark_id(school, text, "E"))
        assert {theme["theme"]: theme["raters"] for theme in form_of(school, "E").content["themes"]}.get(
            QUIET
        ) == raters
    school("run")
    assert QUIET not in themes(school) and QUIET not in school.form_text("E", 2)


def test_the_next_form_recalls_what_was_signed_and_else_the_corrected_draft(school):
    assert school("sign", "--candidate", "E", "--iteration", 1, "--name", "Capt Reyes").status == 0
    school("reopen", "A/1/1", "--iteration", 1)
    assert "Ranked 1 of 6" in school.form_text("A", 2)
    school("run", school.file("again.csv", agreeing("EFABCD")), "--iteration", 1)
    assert "Ranked 3 of 6" in school.form_text("A", 2) and "Ranked 5 of 6" in school.form_text("E", 2)


def test_a_form_cannot_be_signed_while_what_it_recalls_is_out_of_date(school):
    Staff(school).edit("E", "goals", text="Sing.")
    school("run", "--iteration", 1)
    assert "earlier results have changed" in school("sign", "A/1/1", "--iteration", 2, "--name", "Capt Reyes").text


def test_the_brief_puts_an_open_concern_first_and_is_for_staff_only(school):
    worrying = sheets(2)[4] | {"negative_remark_3": "He told me that he wants to kill himself."}
    school("run", school.file("late.csv", [worrying]))
    brief = (school.root / BRIEF.format(2)).read_text()
    assert brief.index("Abara") < brief.index("Risk to life") < brief.index("Eriksen") and "kill" not in brief
    assert "Risk to life" not in school.published_text()
    assert BLUNT[1:] in Staff(school).get("/squad", iteration=2, company="A", platoon="1", squad="1").text
    [concern] = form_of(school, "A").concerns
    school("concerns", concern["concern_id"], "--done", "Seen by the chaplain", "--name", "Capt Reyes"), school("run")
    assert "Risk to life" not in (school.root / BRIEF.format(2)).read_text()


def test_the_catalogue_is_written_out_edited_and_used(school):
    assert school("behaviours").status == 0
    file = school.workspace.behaviours
    file.write_bytes(file.read_bytes().replace(QUIET.encode(), b"must sound off"))
    assert "Changed: must sound off" in school("behaviours").text
    school("run")
    assert themes(school)["must sound off"] == 3
