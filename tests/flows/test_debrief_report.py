"""What a team gets from one debrief to the next: its report and its calendar."""

import datetime as dt

from icalendar import Calendar
from peerbrief.flows.inputs import transcript_batches
from talks import TALK, items, put, reports, run

LATER = """Abara: We decided to use the north trail from now on.
Bielski: Who has the key to the supply cage?
Sgt Zorn: Anyway, that is all.
"""


def events(content):
    return Calendar.from_ical(content).walk("VEVENT")


def test_a_report_recalls_the_teams_open_items_and_follows_them(office, monkeypatch):
    monkeypatch.setattr(transcript_batches, "MOST_TRANSCRIPTS", 1)
    put(office, "debrief/a-2026-10-21.txt", LATER)
    first = put(office, "debrief/b-2026-10-14.txt")
    put(office, "secret-2026-10-15.txt", TALK.replace("radios", "marmalades"))
    run(office)
    report = reports(office)["a-2026-10-21"]
    order = ["Action items", "Decisions", "north trail", "What went well", "What to improve", "Still open", "radios"]
    order += ["Overdue", "got no answer: “Who has the key to the supply cage?”", "The words behind", "Tags over time"]
    assert sorted(order, key=report.index) == order
    assert "Still open" not in reports(office)["b-2026-10-14"] and "marmalade" not in office.published_text()

    times = {path: path.stat().st_mtime_ns for path in office.root.glob("out/debriefs/*")}
    put(office, "debrief/c-2026-10-28.txt", LATER.replace("north", "south"))
    run(office)
    assert "Earlier, from b-2026-10-14" in reports(office)["c-2026-10-28"]
    assert all(path.stat().st_mtime_ns == time for path, time in times.items())

    ids = [item["item_id"] for item in items(office, "--transcript", "b-2026-10-14")]
    office("actions", "close", *ids)
    run(office)
    assert "every action is closed" in reports(office)["a-2026-10-21"] and not list(office.root.glob("out/*/b*.ics"))
    office("actions", "reopen", *ids)
    run(office)
    assert "radios" in reports(office)["a-2026-10-21"]

    first.rename(office.root / "inbox" / first.name)
    run(office)
    assert "radios" not in office.published_text()


def test_open_items_with_dates_make_a_calendar(office):
    put(office, "debrief/night-2026-10-14.txt")
    put(office, "secret-2026-10-14.txt", TALK.replace("radios", "marmalades"))
    put(office, "debrief/undated.txt", TALK.replace("radios", "lamps"))
    run(office)
    beside, exported = office.root / "out/debriefs/night-2026-10-14.ics", office.folder / "items.ics"
    outcome = office("actions", "export", "-o", exported)
    assert "Wrote 1 event" in outcome.text and "--private" in outcome.text and "--due" in outcome.text
    assert list(office.root.rglob("*.ics")) == [beside] and exported.read_bytes() == beside.read_bytes()
    [event] = events(beside.read_bytes())
    assert (event.start, event.end) == (dt.date(2026, 10, 16), dt.date(2026, 10, 17))
    assert event["summary"].startswith("Bielski: ") and b"DTSTART;VALUE=DATE:20261016\r\n" in beside.read_bytes()
    assert "marmalade" not in office("actions", "--format", "ics").text
    office("actions", "export", "-o", exported, "--private")
    assert [each.get("class") for each in events(exported.read_bytes())] == [None, "PRIVATE"]

    [item] = items(office, "--transcript", "night-2026-10-14")
    assert len(events(office("actions", "export", "--format", "ics", item["item_id"]).raw)) == 1
    text = "Swap; both, é\x07\nEND:VEVENT " + "long " * 30
    office("actions", "correct", item["item_id"], "--description", text, "--due", "2026-10-20")
    run(office)
    [changed] = events(beside.read_bytes())
    assert changed["uid"] == event["uid"] and changed["sequence"] > event["sequence"]
    assert changed["summary"].split()[1:5] == ["Swap;", "both,", "é", "END:VEVENT"] and changed.start.day == 20
    assert max(map(len, beside.read_bytes().split(b"\r\n"))) <= 75

    beside.unlink()
    run(office)
    assert beside.exists()
    assert office("actions", "export", "-o", exported, "--owner", "nobody").status == 2
    assert office("points", "export", "-o", exported).status == 2
    assert office("purge", "--file", "night-2026-10-14.txt", "--yes").status == 0 and not beside.exists()
