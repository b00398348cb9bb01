"""The labelled talks that the action-item models learn from.

A file in debriefs/ holds model-written talks:

    # range-day: Marsh, Ibarra        the talk's name and its speakers, who are then A, B...
    A Ibarra, call the ammo point [by Monday]. |1dot=B

After the bar come the item's number and the line's roles (see `ROLES`), and once for each item its owner: a speaker's
letter, * for all, or none if it falls to nobody present.
Item 0 is a task that came to nothing. Brackets mark the timeframe.
"""

import re
from collections import defaultdict
from pathlib import Path

import polars as pl

from ...tasks.models.actions.labelled import ALL, Item, LabelledTalk
from ...tasks.models.actions.talks import make_talk, read_talks

CORPUS = Path(__file__).parent
# `proposal` marks a task that was refused, put off or withdrawn, and `refusal` the words that did it.
ROLES = {"d": "description", "o": "owner", "t": "timeframe", "a": "agreement", "x": "refusal", "p": "proposal"}


def read_debriefs() -> list[LabelledTalk]:
    files = sorted((CORPUS / "debriefs").glob("*.txt"))
    blocks = [block for path in files for block in re.split(r"(?m)^# ", path.read_text(encoding="utf-8"))[1:]]
    return [_parse_debrief(*block.strip().splitlines()) for block in blocks]


def read_meetings(path: Path) -> list[LabelledTalk]:
    """AMI's meetings that have action links, with our model-made role labels."""
    turns = pl.read_parquet(path).filter("action_benchmark")
    roles: dict[str, dict[int, set[str]]] = defaultdict(dict)
    for transcript_id, turn, names in pl.read_csv(CORPUS / "ami_roles.csv").iter_rows():
        roles[transcript_id][turn] = set(names.split("|"))
    frames = turns.partition_by("transcript_id", as_dict=True)
    meetings = []
    for talk in read_talks(turns):
        frame = frames[talk.transcript_id,].sort("turn")
        rows, actions = frame.select("turn", "speaker", "text").rows(), set(frame.filter("action")["turn"])
        meetings.append(LabelledTalk(talk, frame["team_id"][0], rows, roles[str(talk.transcript_id)], actions=actions))
    return meetings


def _parse_debrief(header: str, *lines: str) -> LabelledTalk:
    name, _, people = header.partition(": ")
    person = {**dict(zip("ABCDEFGH", people.split(", "), strict=False)), "*": ALL}
    rows, roles, items = [], defaultdict(set), defaultdict(Item)
    for turn, line in enumerate(lines):
        text, _, marks = line[2:].partition(" |")
        rows.append((turn, person[line[0]], re.sub(r"[\[\]]", "", text)))
        for number, letters, owner in re.findall(r"(\d)([a-z]+)(?:=(\S))?", marks):
            roles[turn] |= {ROLES[letter] for letter in letters}
            if number == "0" or letters == "x":
                continue
            item = items[number]
            item.turns.append(turn)
            item.description_turns += [turn] * ("d" in letters)
            item.owner = person[owner] if owner else item.owner
            item.agreed |= "a" in letters
            if "t" in letters:
                item.timeframe = text[text.index("[") + 1 : text.index("]")]
    return LabelledTalk(make_talk(name, rows), name, rows, dict(roles), list(items.values()))
