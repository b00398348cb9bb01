"""Which talk a file holds, when recorders reuse names and staff save files again."""

from harness import SAMPLE
from peerbrief.app.demo.talks import TRANSCRIPTS
from staff import stored

FIRST = (SAMPLE.parent / "transcript-formats/plain.txt").read_text(encoding="utf-8")
SECOND = next(TRANSCRIPTS.glob("exercise/*.txt")).read_text(encoding="utf-8")


def save(office, text):
    (office.workspace.inbox / "debrief").mkdir(parents=True, exist_ok=True)
    (office.workspace.inbox / "debrief/transcript.txt").write_text(text, encoding="utf-8")
    return office("run")


def table(name, text):
    turns = enumerate(line.split(": ", 1) for line in text.splitlines())
    return [
        {"transcript_id": name, "team_id": "T", "turn": n, "speaker": who, "text": said, "kind": "debrief"}
        for n, (who, said) in turns
    ]


def test_a_different_talk_is_a_new_transcript_and_only_a_revision_replaces_one(office):
    save(office, FIRST)
    items = office.query("FROM action_items")
    outcome = save(office, SECOND)
    assert outcome.status == 0 and "a different talk" in outcome.text
    assert items and office.query("FROM action_items WHERE transcript_id = 'transcript'") == items
    assert "a different talk" not in save(office, SECOND.replace(" the ", " zebrafish ", 12)).text
    assert sorted(path.name for path in office.root.glob("out/debriefs/*.pdf")) == [
        "transcript-2.pdf",
        "transcript.pdf",
    ]
    assert office.query("SELECT DISTINCT transcript_id FROM turns WHERE text LIKE '%zebrafish%'") == [("transcript-2",)]


def test_a_table_that_is_saved_again_undoes_no_correction_of_a_transcript_or_a_score(office):
    turns, scores = (
        table("one", FIRST) + table("two", FIRST),
        [{"transcript_id": id, "score": 1} for id in ("one", "two")],
    )
    office("run", office.file("turns.csv", turns), office.file("scores.csv", scores))
    revised = table("one", FIRST.replace(" the ", " zebrafish ", 1))
    office("run", office.file("fix.csv", revised), office.file("score-fix.csv", [scores[0] | {"score": 5}]))
    turns[-1]["text"], scores[1]["score"] = "Quokka.", 2
    office("run", office.file("turns.csv", turns), office.file("scores.csv", scores))
    assert office.query("SELECT transcript_id, score FROM transcripts") == [("one", 5), ("two", 2)]
    assert len(office.query("FROM turns WHERE text LIKE '%zebrafish%' OR text = 'Quokka.'")) == 2


def test_a_revised_transcript_does_not_bring_back_a_purged_speaker(office):
    save(office, FIRST)
    speaker = FIRST.partition(":")[0]
    assert office("purge", "--person", speaker, "--yes").status == 0
    assert "someone who was purged" in save(office, FIRST.replace(" the ", " zebrafish ", 1)).text
    assert stored(office, "turns") and speaker not in str(stored(office, "turn_rows"))
    assert not list(office.workspace.inputs.iterdir())
