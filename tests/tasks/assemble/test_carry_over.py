import datetime as dt
import json

import pytest
from peerbrief.schemas.transcripts import ActionChanges, ActionItems, Speakers, Transcripts
from peerbrief.tasks.assemble.carry_over import carry_over

TEAM = ("Okafor", "Tsai", "Brandt")


def talk(name, day=None, speakers=TEAM, items=1, **facts):
    date = day and dt.date(2026, 10, day)
    return {"transcript_id": name, "date": date, "shared": True, "speakers": speakers, "items": items} | facts


def recalled(*talks):
    """Each talk has open items, due on the 10th."""
    speakers = Speakers.of(row | {"speaker": name} for row in talks for name in row["speakers"])
    item = {"status": "open", "due": dt.date(2026, 10, 10)}
    items = ActionItems.of(
        row | item | {"item_id": f"{row['transcript_id']}{n}"} for row in talks for n in range(row["items"])
    )
    [carried] = carry_over(Transcripts.of(talks), speakers, items, ActionChanges.of())
    return {name: json.loads(content) for name, content in carried.iter_rows()}


def lasts(*talks):
    return {name: content["talk"] for name, content in recalled(*talks).items()}


def test_talks_go_by_day_and_then_by_arrival():
    assert lasts(talk("c", 20), talk("a", 6), talk("b", 6), talk("d")) == {"b": "a", "c": "b", "d": "c"}


def test_older_items_follow_the_last_talks_and_are_cut_short():
    content = recalled(talk("a", 1, items=4), talk("b", 2, items=3), talk("c", 3, items=0), talk("d", 11))
    assert (content["d"]["talk"], content["d"]["open"], content["d"]["older_left_out"]) == ("c", [], 2)
    assert [item["item_id"] for item in content["d"]["older"]] == ["b0", "b1", "b2", "a0", "a1"]
    assert [content[name]["older"][0]["overdue"] for name in "cd"] == [False, True]


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ({"team_id": "A/1/1", "speakers": ["A"]}, {"team_id": "a/1/1", "speakers": ["B"]}, True),
        ({"team_id": "A/1/1"}, {"team_id": "A/1/2"}, False),
        ({"team_id": "A/1/1", "cycle": "1"}, {"team_id": "A/1/1", "cycle": "2"}, False),
        ({"team_id": "A/1/1"}, {"speakers": [*TEAM, "Sgt Zorn"]}, True),
        ({"speakers": ["Walsh", "Zorn", "Okafor"]}, {"speakers": ["Walsh", "Zorn", "Tsai"]}, False),
        *(
            ({"speakers": names}, {"speakers": names}, False)
            for names in (["Speaker 1", "Speaker 2"], ["A", "B"], ["PM", "UI"], ["Pilot", "Squad Leader"], [None])
        ),
        ({"team_id": "T", "shared": False}, {"team_id": "T"}, False),
        ({"shared": False}, {"shared": False}, True),
        ({"team_id": "T", "shared": False, "speakers": TEAM[:2]}, {"team_id": "T", "shared": False}, False),
        ({"shared": False}, {"shared": False, "speakers": [*TEAM, None]}, False),
    ],
)
def test_which_talks_are_one_teams(first, second, same):
    assert lasts(talk("a", **first), talk("b", **second)) == ({"b": "a"} if same else {})
