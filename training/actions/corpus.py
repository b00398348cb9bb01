"""The labelled talks that the linear models learn from: the reader's talks, and AMI's meetings."""

from collections import defaultdict
from pathlib import Path

import polars as pl

from ...tasks.models.actions.detector import MEETING_ROWS
from ...tasks.models.actions.labelled import Item, LabelledTalk
from ...tasks.models.actions.talks import make_talk, read_talks
from ..debriefs.corpus import ACCEPTED, CANCELLED, DECLINED, WHEN, WORDING, MarkedTalk
from ..debriefs.corpus import read_talks as read_marked_talks

CORPUS = Path(__file__).parent
_ROLES = {WHEN: "timeframe", ACCEPTED: "agreement", DECLINED: "refusal", CANCELLED: "refusal"}


def read_debriefs() -> list[LabelledTalk]:
    """A quarter of the reader's talks. The linear models take only the roles from them."""
    return [_with_roles(talk) for talk in read_marked_talks()[::4]]


def _with_roles(marked: MarkedTalk) -> LabelledTalk:
    """A task's first wording is its description. One that was called off is only a proposal."""
    things, roles, items = marked.things(), defaultdict(set), {}
    for mark in (mark for mark in marked.marks if mark.thing[0] == "t"):
        roles[mark.turn] |= {"owner"} if mark.owner else set()
        roles[mark.turn] |= {_ROLES[mark.sign]} if mark.sign in _ROLES else set()
        if mark.sign == WORDING and mark.thing not in items:
            thing = things.get(mark.thing)
            roles[mark.turn].add("description" if thing else "proposal")
            items[mark.thing] = thing and Item(sorted(thing.turns), [mark.turn], thing.owner)
    return LabelledTalk(make_talk(marked.name, marked.rows), marked.name, dict(roles), [*filter(None, items.values())])


def read_meetings(path: Path) -> list[LabelledTalk]:
    """AMI's meetings that have action links, with our model-made role labels."""
    turns = pl.read_parquet(path).filter("action_benchmark")
    roles: dict[str, dict[int, set[str]]] = defaultdict(dict)
    for transcript_id, turn, names in pl.read_csv(CORPUS / "ami_roles.csv").iter_rows():
        roles[transcript_id][turn] = set(names.split("|"))
    frames = turns.partition_by("transcript_id", as_dict=True)
    meetings = []
    for talk in read_talks(turns):
        frame = frames[talk.transcript_id,]
        acts = {kind: set(frame.filter(kind)["turn"]) for kind in MEETING_ROWS}
        meetings.append(LabelledTalk(talk, frame["team_id"][0], roles[str(talk.transcript_id)], acts=acts))
    return meetings
