"""A concern is never lost, and reaches those who can act on it."""

import json
import re

import pytest
from harness import agreeing, roster
from peerbrief.sql.store import open_store
from peerbrief.tasks.extract.screening.verdicts import judge_remarks
from peerbrief.training.encoder.corpus import CORPUS, read_remarks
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
    assert (
        WARNING in staff.get("/form", iteration=2, id="B").text
        and "Risk to life<" in staff.get("/forms", iteration=2).text
    )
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
    assert "Unread remark</h3>" in page and foreign in page


def test_risk_to_life_comes_first_everywhere_and_reports_of_one_matter_close_together(office):
    rows = agreeing("ABCDE") + agreeing("VWXY")
    cheating = ["He cheated on the land nav exam.", "I saw him copy answers during the written test."]
    for row, text in zip([row for row in rows if row["ratee_id"] == "A"], cheating, strict=False):
        row["negative_remark_1"] = text
    rows[-1]["negative_remark_1"] = WARNING
    told = office.folder / "told.json"
    office.configure(f"[schedule]\nnotify = ['tee', '{told}']\n")
    assert "RISK TO LIFE in 1 of 3 concerns" in office.run(PEOPLE, rows).text
    message = json.loads(told.read_text())
    assert message["risk_to_life"] == 1 and message["matters"] == [
        {"topic": "self_harm", "urgency": "life", "reports": 1},
        {"topic": "integrity", "urgency": "conduct", "reports": 2},
    ]
    staff = Staff(office)
    for text in (office.workspace.concerns.read_text(), office("concerns").text, staff.get("/concerns").text):
        assert text.index("Risk to life") < text.index("cheating, theft or false records; 2 reports")
    queue = staff.get("/forms").text
    assert queue.index("OtherCorvin") < queue.index("Abara")

    [both] = re.findall(r'data-target="(\w+ \w+)"', staff.get("/form", id="A").text)
    assert staff.post("/concern/action", {}, target=both, text="Honor board held").status_code == 200
    assert office.status()["concerns"] == 1


def test_a_stored_concern_that_the_model_would_not_raise_stays_with_what_was_done(office):
    harmless = "He burns himself out."
    office.run(PEOPLE, sheets(harmless))
    assert not stored(office, "concerns")
    old = {"cycle": "1", "iteration": 1, "candidate_id": "B", "rater_id": "A", "text": harmless, "source": "row 2"}
    with open_store(office.workspace) as store:
        store.add_row("concerns", **old, concern_id="0123abcd", level="concern", victim=False)
    office("run", "--force")
    assert "concern is open" in office("sign", "--candidate", "B").text
    office("concerns", "0123abcd", "--done", "Only a figure of speech", "--name", "Capt Reyes")
    office("run", "--force")
    assert "closed by Capt Reyes" in office("concerns").text


def test_a_doubtful_concern_is_listed_and_blocks_nothing(office):
    texts = [remark.text for remark in read_remarks(CORPUS / "held_out/long.txt")]
    verdicts = zip(texts, judge_remarks(texts, [()] * len(texts), ()), strict=True)
    doubtful = next(text for text, verdict in verdicts if verdict.alarm and verdict.alarm.level == "doubtful")
    assert "Worth a look: 1 remark" in office.run(PEOPLE, sheets(doubtful)).text
    assert doubtful in office.workspace.concerns.read_text(encoding="utf-8") and "Worth a look" in Staff(office).read(
        "B"
    )
    assert doubtful[:40] not in office.published_text() and office("sign", "--candidate", "B").status == 0
