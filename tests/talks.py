"""Puts transcripts in an office's inbox, and reads what becomes of them."""

import json

from harness import pdf_pages

TALK = """Abara: How did the night move go?
Bielski: Slowly. Two of the radios died at the {place}.
Abara: Bielski, take both radios to supply and swap the batteries by Friday.
Bielski: Will do.
Sgt Zorn: Good. That is all for tonight.
"""


def put(office, name, text=TALK, place="creek"):
    path = office.root / "inbox" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.format(place=place), encoding="utf-8")
    return path


def run(office, *arguments):
    outcome = office("run", *arguments)
    assert outcome.status == 0, outcome.text
    return outcome


def reports(office, top="out"):
    return {path.stem: " ".join(pdf_pages(path)) for path in office.root.glob(f"{top}/debriefs/*.pdf")}


def items(office, *options):
    return json.loads(office("actions", "export", "--format", "json", *options).text)


def files_with(office, word):
    """Outside the inbox, in any plain file or database."""
    paths = (path for path in office.root.rglob("*") if path.is_file() and "inbox" not in path.parts)
    return [path for path in paths if word.encode() in path.read_bytes()]
