"""Decisions and lessons on the real flow."""

import json

import pytest
from harness import roster
from peerbrief.flows import findings
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.findings import ITEM, POINT
from peerbrief.schemas.workspace import Workspace
from peerbrief.sql.store import open_store
from talks import files_with, put, run

LESSONS = """Abara: Let's start the debrief. What went well?
Bielski: The route plan worked really well, we hit every checkpoint on time.
Abara: What do we need to improve?
Corvin: Our radio checks were poor, we need to get better at radio checks.
Abara: Okay, so we decided to use the north trail from now on.
Bielski: Agreed.
"""


def points(office, *options):
    return json.loads(office("points", "export", "--format", "json", *options).text)


def point_about(office, word):
    return next(point for point in points(office) if word in point["text"])


def test_points_are_as_private_as_their_talk_and_go_with_it(office):
    put(office, "debrief/night.txt", LESSONS)
    put(office, "quokka.txt", LESSONS.replace("north", "marmalade"))
    run(office, office.file("roster.csv", roster("ABCD")))
    decided = (
        "SELECT transcript_id, 4 IN turns, words LIKE '%so we decided%' FROM debrief_points WHERE kind = 'decision'"
    )
    assert office.query(decided) == [("night", True, True)]
    assert {point["transcript_id"] for point in points(office, "--kind", "Went well")} == {"night", "quokka"}
    assert "marmalade" in office("points").text and "marmalade" not in office.published_text()
    exported = office.folder / "points.csv"
    assert "--private" in office("points", "export", "-o", exported).text
    assert "north" in exported.read_text("utf-8") and "marmalade" not in exported.read_text("utf-8")
    assert office("points", "export", "--private", "-o", office.root / "out/points.csv").status == 2

    # A change keeps a copy of its point, which a purge must reach too.
    assert (
        office("points", "correct", *(point["point_id"] for point in points(office)), "--kind", "decision").status == 0
    )
    assert office("purge", "--person", "Corvin", "--yes").status == 0
    run(office)
    assert not files_with(office, "marmalade") and not files_with(office, "radio checks")
    assert point_about(office, "route plan")["kind"] == "decision"
    assert office("withdraw", "night.txt", "--reason", "wrong squad").status == 0
    run(office)
    assert not points(office) and not office.query("FROM debrief_points")


def test_changes_to_points_survive_a_corrected_transcript_and_a_backup(office):
    put(office, "debrief/night.txt", LESSONS)
    run(office)
    trail, route = (point_about(office, word)["point_id"] for word in ("north trail", "route plan"))
    for mistake in (["--kind", "lesson"], ["--text", " "], []):
        assert office("points", "correct", trail, *mistake).status == 2
    assert office("actions", "dismiss", trail).status == office("points", "dismiss", route, "ffffff").status == 2
    with open_store(office.workspace) as store:
        assert findings.find_one(store, POINT, route)["status"] == "open"
        with pytest.raises(InputError, match="open or dismissed"):
            findings.set_status(store, POINT, trail, "closed")
        with pytest.raises(InputError, match="description, owner"):
            findings.correct(store, ITEM, trail, {"status": "closed"})
    assert office("points", "correct", trail[:6], "--text", "<b>Go</b> north", "--kind", "to-improve").status == 0
    assert office("points", "dismiss", route).status == 0
    assert route not in office("points").text and route in office("points", "--all").text

    put(office, "debrief/night.txt", "Bielski: Ready.\n" + LESSONS.replace("north trail", "northern trail"))
    run(office)
    state = f"SELECT kind, text, corrected, words LIKE '%northern%' FROM debrief_points WHERE point_id = '{trail}'"
    assert office.query(state) == [("to_improve", "<b>Go</b> north", True, True)]
    assert office.query("SELECT point_id FROM debrief_points WHERE status = 'dismissed'") == [(route,)]

    put(office, "debrief/night.txt", LESSONS.partition("Abara: Okay")[0])
    office("points", "reopen", route)
    assert office("backup", office.folder / "copy.zip").status == 0
    office.root, office.workspace = office.folder / "restored", Workspace(office.folder / "restored")
    assert office("restore", office.folder / "copy.zip").status == 0
    run(office)
    assert office.query(state) == [("to_improve", "<b>Go</b> north", True, False)]
    assert not office.query("FROM debrief_points WHERE status = 'dismissed'")
