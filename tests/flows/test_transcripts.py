"""Transcripts on the real flow."""

import random
import sqlite3

import pytest
from harness import agreeing, roster
from peerbrief.flows.inputs import transcript_batches
from peerbrief.flows.request import STAGES
from peerbrief.schemas.workspace import Workspace
from peerbrief.sql.store import open_store
from talks import TALK, files_with, items, put, reports, run

SECRET = """Wombatson: How is the marmalade business at home?
Corvin: Badly, sir.
Wombatson: Corvin, send me the marmalade accounts by Friday.
Corvin: Yes sir, I will.
"""


def stored(office, query):
    with open_store(office.workspace) as store:
        return store.rows(query)


def scored_talks(name, count, kind, *, telling):
    """If `telling`, the score follows how often a team says one word. The talks are of one length."""
    chance, turns, scores = random.Random(5), [], []
    for number in range(count):
        good = chance.randrange(9)
        texts = ["we checked the bearing"] * good + ["we guessed the direction"] * (8 - good)
        row = {"transcript_id": f"{name}{number}", "team_id": f"{name}-team{number}", "kind": kind}
        turns += [row | {"turn": n, "speaker": "AB"[n % 2], "text": text} for n, text in enumerate(texts)]
        scores.append({"transcript_id": row["transcript_id"], "score": good * telling + chance.random()})
    return turns, scores


def test_a_private_talk_stays_under_private(office):
    put(office, "debrief/night-2026-10-14.txt")
    put(office, "quokka.txt", SECRET)
    office.file("workspace/inbox/roster.csv", roster("ABCD"))
    office.file("workspace/inbox/sheets.csv", agreeing("ABCD"))
    process = office.spawn("run")
    output = process.communicate(timeout=300)[0]
    assert process.returncode == 0, output
    assert "1 of 1 reports in" in output and "fits 2 speakers of 2 transcripts" in output
    assert "marmalade" in reports(office, "private")["quokka"]
    [report] = reports(office).values()
    assert all(part in report for part in ("1. Bielski", "Fri 2026-10-16", "Will do.", "Bielski (B)", "Sgt Zorn"))
    assert office.query("SELECT speaker, candidate_id FROM speakers") == [
        ("Abara", "A"),
        ("Bielski", "B"),
        ("Sgt Zorn", None),
    ]
    assert office.query("SELECT team_id, cycle, turns FROM transcripts") == [("A/1/1", "1", 5)]
    assert office.ranks() == {"A": 1, "B": 2, "C": 3, "D": 4}
    open_items = {row["candidate_id"]: row["shared"] for row in stored(office, "open_action_items")}
    assert open_items == {"B": True, "C": False}
    assert {row["team_id"] for row in stored(office, "team_talk_profiles")} == {"A/1/1"}

    with sqlite3.connect(office.workspace.prefect / "prefect.db") as history:
        dump = "".join(history.iterdump())
        assert ("team-transcripts",) in history.execute("SELECT name FROM flow").fetchall()
        names = [name for (name,) in history.execute("SELECT name FROM task_run")]
    assert {name.partition(":")[0] for name in names if ": transcripts" in name} == {*STAGES[1:], "store"}
    outside = f"{office.published_text()} {list(office.root.glob('out/**/*'))} {dump} {output}".lower()
    for word in ("marmalade", "wombatson", "quokka"):
        assert word not in outside
        assert all(path.is_relative_to(office.workspace.private) for path in files_with(office, word))

    exported = office.folder / "items.csv"
    assert "--private" in office("actions", "export", "-o", exported).text
    assert "radios" in exported.read_text(encoding="utf-8") and "marmalade" not in exported.read_text(encoding="utf-8")


def test_moving_a_file_changes_its_kind_either_way(office):
    path = put(office, "night.txt")
    run(office)
    assert not reports(office) and list(reports(office, "private")) == ["night"]
    moved = path.parent / "debrief" / path.name
    moved.parent.mkdir()
    path.rename(moved)
    run(office)
    assert list(reports(office)) == ["night"] and not reports(office, "private")
    moved.rename(path)
    run(office)
    assert "radios" not in office.published_text() and list(reports(office, "private")) == ["night"]
    assert office("run", "--kind", "debrief").status == 2
    run(office, path, "--kind", "exercise")
    run(office)
    assert office.query("SELECT transcript_id, kind FROM transcripts") == [("night", "exercise")]
    assert office("withdraw", "night.txt", "--reason", "wrong squad").status == 0
    run(office)
    assert not reports(office) and not reports(office, "private") and not items(office)


def test_versions_replace_and_namesakes_do_not(office):
    put(office, "debrief/a/night.txt")
    put(office, "debrief/b/night.txt", place="bridge")
    run(office)
    put(office, "debrief/a/night.txt", place="quarry")
    run(office)
    places = "SELECT transcript_id, split_part(text, ' ', -1) FROM turns WHERE turn = 1"
    assert office.query(places) == [("night", "quarry."), ("night.txt", "bridge.")]
    row = {"transcript_id": "night", "turn": 1, "speaker": "Abara", "text": "Two of the radios died at the ford."}
    office.file("workspace/inbox/debrief/turns.csv", [row, row | {"transcript_id": "talk", "kind": "counseling"}])
    run(office)
    assert office.query(places) == [("night", "ford."), ("night.txt", "bridge.")]
    rivals = [
        office.file(f"{name}.csv", [row | {"text": row["text"].replace("ford", name)}]) for name in ("one", "two")
    ]
    assert "Both were set aside" in office("run", *rivals).text
    assert office.query(places)[0] == ("night", "ford.")


def test_a_new_transcript_redoes_only_its_batch(office, monkeypatch):
    monkeypatch.setattr(transcript_batches, "MOST_TRANSCRIPTS", 2)
    for name in "bcd":
        put(office, f"debrief/{name}.txt", place=name)
    run(office)
    times = {path: path.stat().st_mtime_ns for path in office.root.glob("out/debriefs/*")}
    put(office, "debrief/a.txt")
    run(office)
    assert sorted(stage for stage, _ in office.last_tasks("cached")) == sorted(STAGES[2:])
    assert len(reports(office)) == 4 and all(path.stat().st_mtime_ns == time for path, time in times.items())
    min(times).unlink()
    run(office)
    assert len(reports(office)) == 4
    assert "Nothing has changed" in run(office).text


def test_changes_to_items_survive_a_corrected_transcript_and_a_backup(office):
    put(office, "debrief/night-2026-10-14.txt")
    run(office, office.file("roster.csv", roster("ABCD")))
    [item_id] = [item["item_id"] for item in items(office)]
    assert office("actions", "close", "ffffffffffff").status == office("actions", "correct", item_id).status == 2
    assert office("actions", "--transcript", "mistyped").status == 2
    assert office("actions", "correct", item_id[:6], "--owner", "corvin", "--timeframe", "tomorrow").status == 0
    assert office("actions", "close", item_id).status == 0
    assert item_id not in office("actions").text and item_id in office("actions", "--all").text

    put(office, "debrief/night-2026-10-14.txt", "Bielski: Ready.\n" + TALK.replace("both radios", "the two radios"))
    run(office)
    state = "SELECT item_id, owner_id, due::TEXT, status, description LIKE '%two radios%' FROM action_items"
    assert office.query(state) == [(item_id, "C", "2026-10-15", "closed", True)]
    assert all(part in min(reports(office).values()) for part in ("[Closed]", "1. Sam Corvin"))

    put(office, "debrief/night-2026-10-14.txt", TALK.partition("Abara: Bielski")[0])
    office("actions", "reopen", item_id)
    office("actions", "correct", item_id, "--description", "<b>Swap</b> them")
    run(office)
    assert all(part in min(reports(office).values()) for part in ("<b>Swap</b> them", "not found in the transcript"))

    office("actions", "dismiss", item_id)
    assert office("backup", office.folder / "copy.zip").status == 0
    office.root, office.workspace = office.folder / "restored", Workspace(office.folder / "restored")
    assert office("restore", office.folder / "copy.zip").status == 0 and reports(office)
    run(office)
    assert office.query("SELECT status FROM action_items") == [("dismissed",)]
    assert "Swap" not in min(reports(office).values())


def test_scores_train_a_predictor_that_must_earn_its_place(office):
    turns, scores = scored_talks("t", 13, "exercise", telling=True)
    run(office, office.file("turns.csv", turns), office.file("scores.csv", scores[1:]))
    predictions = office.query("FROM score_predictions")
    assert [name for name, _, held_out in predictions if not held_out] == ["t0"] and len(predictions) == 13
    fit = office.query("FROM predictor_scores")
    assert office.query("SELECT r > 0.8 AND low < r AND used FROM predictor_scores WHERE predictor = 'model'") == [(1,)]
    assert all(part in reports(office)["t1"] for part in ("Predicted:", "Word count alone", "never saw this team"))
    correlations = office.query("FROM tag_correlations")
    assert correlations and office.query("SELECT DISTINCT transcripts FROM tag_correlations") == [(12,)]

    secret_turns, secret_scores = scored_talks("p", 3, "counseling", telling=False)
    run(office, office.file("private.csv", secret_turns), office.file("private-scores.csv", secret_scores))
    after = [office.query(f"FROM {name}") for name in ("score_predictions", "predictor_scores", "tag_correlations")]
    assert after == [predictions, fit, correlations]
    assert "15 transcripts" in reports(office, "private")["p0"]

    run(office, office.file("scores.csv", scored_talks("t", 13, "exercise", telling=False)[1]))
    assert not office.query("FROM score_predictions") and "No prediction" in reports(office)["t1"]


def test_own_tags_retrain_the_tagger_only_when_asked(office):
    turns, _ = scored_talks("t", 2, "exercise", telling=True)
    rows = [turn | {"tags": "sure" if "checked" in turn["text"] else "unsure"} for turn in turns]
    secret = [row | {"transcript_id": "p", "kind": "", "tags": "marmalade"} for row in rows[:8]]
    run(office, office.file("turns.csv", rows + secret))
    assert office.query("SELECT count(*) FROM turns WHERE tags = given_tags") == [(0,)]
    office.configure("[transcripts]\ntagger = 'lsa'\n")
    assert "own_tags" in office("run").text
    office.configure("[transcripts]\nown_tags = true\ntagger = 'lsa'\npredictor = 'lsa'\naction_items = 'paper'\n")
    run(office)
    assert office.query("SELECT count(*) FROM turns WHERE tags[1] = given_tags[1]") == [(16,)]
    assert "marmalade" not in office.published_text().lower()
    untagged = [row | {"tags": ""} for row in rows]
    assert "shipped tagger is used" in run(office, office.file("turns.csv", untagged + secret)).text


def test_captions_that_name_nobody_get_a_report(office):
    put(office, "debrief/night.srt", "1\n00:00:01,000 --> 00:00:02,000\nWe leave at dawn.\n")
    run(office)
    assert "Unnamed 100%" in reports(office)["night"]
    assert office.query("SELECT speaker, words FROM speakers") == [(None, 4)]
    assert office.query("SELECT DISTINCT speaker FROM speaker_profiles") == [(None,)]


def test_namesakes_are_neither_guessed_nor_purged_together(office):
    people = roster("ABCD")
    people[3] |= {"last_name": "Corvin", "first_name": "Lee"}
    put(office, "debrief/night.txt", TALK.replace("Bielski", "Corvin"))
    put(office, "corvin.txt", SECRET.replace("Corvin:", "Lee Corvin:"))
    run(office, office.file("roster.csv", people))
    assert office.query("SELECT speaker FROM speakers WHERE candidate_id NOT NULL") == [("Abara",)]
    assert office("purge", "--person", "C", "--yes").status == 0
    assert "Corvin, send me" in reports(office, "private")["corvin"]


def test_a_report_that_cannot_be_written_fails_alone_and_unnamed(office):
    put(office, "quokka.txt", SECRET)
    put(office, "debrief/night.txt")
    (office.root / "private/debriefs/quokka.pdf/in-the-way").mkdir(parents=True)
    outcome = office("run")
    assert outcome.status == 1 and "quokka" not in outcome.text and list(reports(office)) == ["night"]
    (office.root / "private/debriefs/quokka.pdf").rename(office.folder / "away")
    assert office("retry").status == 0 and list(reports(office, "private")) == ["quokka"]


@pytest.mark.parametrize(
    ("what", "gone", "left"),
    [
        (("--file", "quokka.txt"), ["marmalade", "quokka"], ["night"]),
        (("--person", "Corvin"), ["marmalade", "quokka"], ["night"]),
        (("--person", "B"), ["Bielski", "died"], ["night", "quokka"]),
        (("--person", "Sgt Zorn"), ["Zorn", "tonight"], ["night", "quokka"]),
        (("--cycle", "1"), ["marmalade", "radios"], []),
    ],
)
def test_purging(office, what, gone, left):
    put(office, "debrief/night.txt")
    put(office, "quokka.txt", SECRET)
    run(office, office.file("roster.csv", roster("ABCD")))
    office("actions", "close", *(item["item_id"] for item in items(office)))
    outcome = office("purge", *what, "--yes")
    assert outcome.status == 0, outcome.text
    office("run")
    now = reports(office) | reports(office, "private")
    assert sorted(now) == left
    with open_store(office.workspace) as store:
        tables = str([store.table_rows(name) for (name,) in store.connection.execute("SHOW TABLES").fetchall()])
    for word in gone:
        assert word not in f"{now} {tables} {office.published_text()}"
        assert [path.name for path in files_with(office, word)] in ([], ["last-run.json"])
