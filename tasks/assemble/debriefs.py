"""What each debrief report shows."""

import json
from collections import Counter
from typing import Any

import polars as pl
from rapidfuzz import fuzz

from ...schemas.findings import ITEM, POINT
from ...schemas.stage_tables import Predicted, Reports, TalkFindings
from ...schemas.transcripts import ActionItems, DebriefPoints
from .finding_changes import apply_changes

Row = dict[str, Any]

_MOST_TAGS, _MOST_SLICES, _TURNS_A_SLICE = 8, 20, 4
_MOST_QUOTED_TURNS, _QUOTED_CHARACTERS = 6, 320


def assemble_debriefs(
    findings: TalkFindings, transcripts: pl.DataFrame, action_changes: pl.DataFrame, predicted: Predicted
) -> Reports:
    tables = findings._asdict() | {"action_changes": action_changes, "predictions": predicted.predictions}
    rows = {name: frame.rows_by_key("transcript_id", named=True, include_key=True) for name, frame in tables.items()}
    fit = {row["predictor"]: row for row in predicted.fit.iter_rows(named=True)}
    items, points, reports = [], [], []
    for transcript in transcripts.iter_rows(named=True):
        own = {name: by_id.get(transcript["transcript_id"], []) for name, by_id in rows.items()}
        for finding in (ITEM, POINT):
            own[finding.table] = apply_changes(finding, own[finding.table], own["action_changes"], transcript["kind"])
        items += own["action_items"]
        points += own["debrief_points"]
        content = json.dumps(_content(transcript, own) | {"fit": fit}, default=str)
        reports.append((transcript["report"], content))
    contents = pl.DataFrame(reports, {"path": pl.String, "content": pl.String}, orient="row")
    return Reports(ActionItems.check(ActionItems.of(items)), DebriefPoints.check(DebriefPoints.of(points)), contents)


def _content(transcript: Row, own: dict[str, list[Row]]) -> Row:
    turns = own["turns"]
    counts = Counter(tag for turn in turns for tag in turn["tags"])
    tags = sorted(sorted(counts, key=lambda tag: (-counts[tag], tag))[:_MOST_TAGS])
    shares = {(row["speaker"], row["tag"]): row["share"] for row in own["speaker_tags"]}
    by_number = {turn["turn"]: turn for turn in turns}
    slices, axis = _slices(turns)
    return transcript | {
        "turns": len(turns),
        "words": sum(turn["words"] for turn in turns),
        "unsure": sum(turn["unsure"] for turn in turns),
        "axis": axis,
        "other_tags": len(counts) - len(tags),
        "tags": [
            {
                "name": tag,
                "share": counts[tag] / len(turns),
                "over_time": [sum(tag in turn["tags"] for turn in part) / max(len(part), 1) for part in slices],
            }
            for tag in tags
        ],
        "speakers": [
            speaker | {"profile": [shares.get((speaker["speaker"], tag), 0) for tag in tags]}
            for speaker in sorted(own["speakers"], key=lambda speaker: -speaker["words"])
        ],
        "prediction": next(iter(own["predictions"]), None),
        "actions": [
            item | {"quoted": [_quoted(by_number[turn], item) for turn in item["turns"][:_MOST_QUOTED_TURNS]]}
            for item in own["action_items"]
            if item["status"] != "dismissed"
        ],
    }


def _slices(turns: list[Row]) -> tuple[list[list[Row]], list[str]]:
    """The talk in equal stretches of time, or of turns if it has no times, and labels for its start and end."""
    count = min(_MOST_SLICES, max(1, len(turns) // _TURNS_A_SLICE))
    places = [turn["start_s"] for turn in turns]
    if None in places or min(places) == max(places):
        places, axis = range(len(turns)), ["First turn", "Last turn"]
    else:
        axis = [_clock(min(places)), _clock(max(places))]
    first, span = min(places), max(places) - min(places) or 1
    slices: list[list[Row]] = [[] for _ in range(count)]
    for turn, place in zip(turns, places, strict=True):
        slices[min(int((place - first) / span * count), count - 1)].append(turn)
    return slices, axis


def _quoted(turn: Row, item: Row) -> Row:
    """Of a long turn, the part that is most like the item."""
    text = turn["text"]
    if len(text) > _QUOTED_CHARACTERS:
        near = fuzz.partial_ratio_alignment(item["description"][:200].lower(), text.lower())
        start = text.rfind(" ", 0, max(0, (near.dest_start if near else 0) - 60)) + 1
        end = text.find(" ", start + _QUOTED_CHARACTERS)
        text = "… " * (start > 0) + (f"{text[start:end]} …" if end > 0 else text[start:])
    when = f"turn {turn['turn']}" if turn["start_s"] is None else _clock(turn["start_s"])
    return {"speaker": turn["speaker"], "when": when, "text": text}


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
