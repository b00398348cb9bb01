"""Word transcripts laid out as tables, and topics that look like speakers."""

import datetime as dt
import io

import docx
import pytest
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.ingest.files import UnrelatedFile, read_file

TALK = [("Ana Ruiz", "We left late."), ("Bo", "Comms: that was me."), ("Ana Ruiz", "Why?"), ("Bo", "No watch.")]
TIMED = [(f"0:{10 * n:02}", *turn) for n, turn in enumerate(TALK)]
TASKS = [("Owner", "Task"), ("Bo", "Buy a watch."), ("Ana Ruiz", "Call supply."), ("Bo", "Redo the list.")]


def word(*parts):
    """A text is a paragraph, and a list of rows a table. A row of one cell spans its table."""
    file, output = docx.Document(), io.BytesIO()
    for part in parts:
        if isinstance(part, str):
            file.add_paragraph(part)
            continue
        table = file.add_table(0, max(map(len, part)))
        for row in part:
            cells = table.add_row().cells
            if len(row) < len(cells):
                cells[0].merge(cells[-1])
            for cell, text in zip(cells, row, strict=False):
                cell.text = text
    file.save(output)
    return output.getvalue()


def turns(content):
    return read_file("talk", content.encode() if isinstance(content, str) else content, Settings())["turn_rows"]


@pytest.mark.parametrize(
    "parts",
    [
        [TALK],
        [[("Speaker", "Transcript"), *TALK]],
        [[("Speaker", "Their remarks"), *TALK]],
        [[("Part one",), *((f"{who}:", text) for who, text in TALK)]],
        [[("Text", "Name", "Code"), *((text, who, "fact") for who, text in TALK)]],
        [[(str(n), *turn) for n, turn in enumerate(TALK)]],
        [[("Facilitator", "Cy Tran"), ("Room", "Four")], TALK[:3], "Page two", TALK[3:], TASKS],
        [[(f"{who}: {text}",) for who, text in TALK]],
        [*(f"{who}: {text}" for who, text in TALK), TASKS],
    ],
)
def test_a_table_gives_each_turn_once(parts):
    assert turns(word(*parts)).select("speaker", "text").rows() == TALK


@pytest.mark.parametrize(
    "rows",
    [
        TIMED,
        [("Time", "Speaker", "Dialogue"), *TIMED],
        [(who, f"[{time}]", text) for time, who, text in TIMED],
        [(f"{who}\n{time}", text) for time, who, text in TIMED],
        [(time, f"{time}.9", who, text) for time, who, text in TIMED],
        [(time, f"{who}: {text}") for time, who, text in TIMED],
    ],
)
def test_a_table_gives_times_and_the_day_above_it(rows):
    read = turns(word([("Date", "October 14, 2026")], "Debrief", rows, "October 21, 2026"))
    assert read.select("speaker", "text").rows() == TALK
    assert read["start_s"].to_list() == [0, 10, 20, 30] and set(read["date"]) == {dt.date(2026, 10, 14)}


def test_a_row_with_no_speaker_goes_on_with_the_last():
    read = turns(word([TALK[0], ("", "Ten minutes.\nOr more."), *TALK[1:]]))
    assert read["text"][0] == "We left late. Ten minutes. Or more." and read.height == len(TALK)


@pytest.mark.parametrize(
    "rows",
    [
        TASKS,
        [("Name", "Comments"), *TALK],
        [("Ana Ruiz", "First squad"), ("Bo", "Second squad"), ("Cy Tran", "First squad")],
        [("Time", "Who", "Activity"), ("6:00", "Bo", "Run."), ("7:00", "Cy", "Eat."), ("8:00", "Bo", "Drill.")],
        [("Rater", "Ana Ruiz"), ("Strength", "Calm."), ("Rater", "Bo"), ("Strength", "Quick.")],
        [("Ana", "Bo", "He is late."), ("Bo", "Ana", "She is calm."), ("Ana", "Cy", "He is fit.")],
        [("Name", "Statement"), ("Ana", "He is calm."), ("Bo", "She is fit.")],
        [("Time", "Speaker", "Topic"), ("9:00", "Bo", "Radios"), ("9:30", "Cy", "Maps"), ("10:00", "Bo", "Boots")],
        [("Speaker",), ("Bo",), ("Cy",)],
        [("", "")],
    ],
)
def test_other_tables_are_no_talk(rows):
    with pytest.raises(UnrelatedFile):
        turns(word(rows))


@pytest.mark.parametrize(
    ("lines", "is_speaker"),
    [
        (["Comms: the radios died."], False),
        (["Comms: The radios died.", "Timing: We were late."], False),
        (["Footwear: too new.", "Tsai: True.", "Footwear: also wet."], False),
        (["Instructor: Good work."], True),
        (["Instructor: yeah, good work."], True),
        (["Baker: the radios died."], True),
        (["Comms: The radios died.", "Tsai: Why?", "Comms: They got wet."], True),
    ],
)
def test_a_topic_before_a_colon_is_speech(lines, is_speaker):
    text = "\n".join(["Okafor: Bring it in.", "Tsai: Two things.", *lines, "Okafor: Noted.", "Tsai: Done."])
    read = turns(text)
    assert (lines[0].partition(":")[0] in read["speaker"]) == is_speaker
    assert (lines[0] in " ".join(read["text"])) != is_speaker


def test_among_roles_a_topic_may_be_a_speaker():
    assert "Comms" in turns("Pilot: Report.\nComms: Radios are up.\nNavigator: On course.\nPilot: Good.")["speaker"]
