"""Each recorder's export on the real flow."""

import shutil
from pathlib import Path

RECORDERS = Path(__file__).parents[1] / "data" / "recorders"


def test_speakers_match_the_roster_and_own_their_items(office):
    inbox = office.root / "inbox" / "debrief"
    inbox.mkdir(parents=True)
    shutil.copy(RECORDERS / "roster.csv", inbox.parent)
    for path in RECORDERS.iterdir():
        if path.name not in ("roster.csv", "whisper.txt"):
            shutil.copy(path, inbox / f"{path.stem}_{path.suffix[1:]}{path.suffix}")
    outcome = office("run")
    assert outcome.status == 0, outcome.text
    assert len(office.query("FROM transcripts")) == len(list(inbox.iterdir()))
    for name in ("teams_dod_vtt", "teams_longnames_docx", "meet_captions_vtt", "meet_md_txt", "webex_vtt"):
        words = office.query(f"SELECT candidate_id, words FROM speakers WHERE transcript_id = '{name}'")
        assert dict(words) == {"A202": 14, "A201": 12, "A204": 7}, name
    items = office.query("SELECT transcript_id, description, timeframe FROM action_items WHERE owner_id = 'A201'")
    for name in ("teams_dod_vtt", "teams_longnames_docx", "meet_captions_vtt", "zoom_cc_txt", "zcc4_txt"):
        bests = [f"{task} {when}" for talk, task, when in items if talk == name]
        assert bests and all("packing list by Friday" in task and "radios" not in task for task in bests), items
