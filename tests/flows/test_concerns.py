"""A concern is never lost, and reaches those who can act on it."""

import pytest
from harness import agreeing, roster
from staff import Staff, form_of, stored

WARNING = "He said he wants to kill himself before graduation."
PEOPLE = roster("ABCDE") + [
    person | {"last_name": f"Other{person['last_name']}"} for person in roster("VWXY", platoon=2)
]


def sheets(text=WARNING, **cells):
    first, *rest = agreeing("ABCDE") + agreeing("VWXY")
    return [first | {"negative_remark_1": text} | cells, *rest]


@pytest.mark.parametrize("stage", ["render", "ingest"])
def test_a_concern_outlives_the_purge_of_its_writer(office, stage):
    office.run(PEOPLE, sheets(), "--stage", stage)
    outcome = office("purge", "--person", "A", "--yes")
    assert "Kept, until whom it is about is purged: 1 concern" in outcome.text
    assert WARNING in office.workspace.concerns.read_text(encoding="utf-8")
    assert "concern is open" in office("sign", "--candidate", "B").text
    [concern] = stored(office, "concerns")
    assert concern["rater_id"] != "A" and "sheets.csv" not in concern["source"]
    assert "nobody has acted on it: 1 open concern" in office("purge", "--person", "B").text


def test_an_open_concern_outlives_the_purge_of_its_file(office):
    office.run(PEOPLE, sheets())
    assert "1 concern" in office("purge", "--file", "sheets.csv", "--yes").text and office.status()["concerns"] == 1


def test_an_open_concern_follows_its_person_to_the_next_iteration_and_squad(office):
    office.run(PEOPLE, sheets())
    moved = office.file("moved.csv", [PEOPLE[1] | {"platoon": 2, "iteration": 2}])
    office("run", moved, office.file("second.csv", agreeing("ACDE", 2) + agreeing("BVWXY", 2)))
    assert "concern is open" in office("sign", "--candidate", "B").text
    staff, concern = Staff(office, unit="A/2"), stored(office, "concerns")[0]["concern_id"]
    assert WARNING in staff.get("/form", iteration=2, id="B").text and "Concern<" in staff.get("/", iteration=2).text
    assert "Abara" not in staff.post("/lookup/concern", {}, target=concern).json()["writer"]
    assert staff.post("/concern/action", {}, target=concern, text="Seen by the chaplain").status_code == 200
    assert office("sign", "--candidate", "B").status == 0


def test_a_concern_about_a_misspelt_name_shows_to_its_writers_unit_and_stays_one_concern(office):
    office.run(PEOPLE, sheets(ratee_id="Bielskii"))
    assert WARNING in Staff(office, unit="A/1").get("/concerns").text
    assert WARNING not in Staff(office, unit="A/2").get("/concerns").text
    assert "may be about this candidate" in " ".join(form_of(office, "B").cautions)
    [before] = stored(office, "concerns")
    office("concerns", before["concern_id"], "--done", "Seen by the chaplain")
    office.run(PEOPLE, sheets())
    assert [(row["concern_id"], row["candidate_id"]) for row in stored(office, "concerns")] == [
        (before["concern_id"], "B")
    ]
    assert office.status()["concerns"] == 0


def test_text_that_screening_cannot_read_is_held_back_and_shown_as_unread(office):
    foreign = "他告诉我他想自杀"
    outcome = office.run(PEOPLE, sheets(foreign))
    assert outcome.status == 0 and "Unread" in outcome.text and foreign not in outcome.text + office.published_text()
    assert foreign in office.workspace.concerns.read_text(encoding="utf-8")
    page = Staff(office, unit="A/1").read("B")
    assert "Unread remark about Bielski" in page and foreign in page
