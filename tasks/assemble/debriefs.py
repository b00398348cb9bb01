"""What each debrief report shows."""

import json
from collections import Counter
from typing import Any

import polars as pl
from rapidfuzz import fuzz

from ...schemas.drafts import Row
from ...schemas.findings import ITEM, POINT, POINT_KINDS, Finding
from ...schemas.stage_tables import Predicted, Reports, TalkFindings
from ...schemas.transcripts import ActionItems, DebriefPoints
from ...schemas.workspace import calendar_beside
from ..extract.unanswered import unanswered_questions
from .calendar_events import calendar_events
from .finding_changes import apply_changes
from .standouts import standouts

_MOST_TAGS, _MOST_SLICES, _TURNS_A_SLICE = 8, 20, 4
_MOST_QUOTED_TURNS, _QUOTED_CHARACTERS = 6, 320


def assemble_debriefs(
    findings: TalkFindings,
    transcripts: pl.DataFrame,
    action_changes: pl.DataFrame,
    predicted: Predicted,
    carried: pl.DataFrame,
) -> Reports:
    tables = findings._asdict() | {"changes": action_changes, "predictions": predicted.predictions, "carried": carried}
    rows = {name: frame.rows_by_key("transcript_id", named=True, include_key=True) for name, frame in tables.items()}
    fit = {row["predictor"]: row for row in predicted.fit.iter_rows(named=True)}
    items, points, reports, calendars = [], [], {}, {}
    for transcript in transcripts.iter_rows(named=True):
        own = {name: by_id.get(transcript["transcript_id"], []) for name, by_id in rows.items()}
        for finding in (ITEM, POINT):
            own[finding.table] = apply_changes(finding, own[finding.table], own["changes"], transcript["kind"])
        items += own["action_items"]
        points += own["debrief_points"]
        calendar = None
        events = calendar_events((transcript | item for item in own["action_items"]), own["changes"])
        if events and transcript["shared"]:
            calendar = calendar_beside(transcript["report"])
            calendars[calendar] = events
        reports[transcript["report"]] = (
            transcript | _to_act_on(own) | _profiles(own) | {"fit": fit, "calendar": calendar}
        )
    return Reports(
        action_items=ActionItems.check(ActionItems.of(items)),
        debrief_points=DebriefPoints.check(DebriefPoints.of(points)),
        reports=_files(reports),
        calendars=_files(calendars),
    )


def _files(contents: dict[str, Any]) -> pl.DataFrame:
    rows = [(path, json.dumps(content, default=str)) for path, content in contents.items()]
    return pl.DataFrame(rows, {"path": pl.String, "content": pl.String}, orient="row")


def _to_act_on(own: dict[str, list[Row]]) -> Row:
    by_number = {turn["turn"]: turn for turn in own["turns"]}

    def shown(finding: Finding) -> list[Row]:
        return [
            row | {"quoted": words_behind(finding, row, by_number)}
            for row in own[finding.table]
            if row["status"] != "dismissed"
        ]

    actions, points = shown(ITEM), shown(POINT)
    questions = [_quoted(by_number[turn] | {"text": text}, text) for turn, text in unanswered_questions(own["turns"])]
    return {
        "actions": actions,
        "points": {kind: [point for point in points if point["kind"] == kind] for kind in POINT_KINDS},
        "carried": next((json.loads(row["content"]) for row in own["carried"]), None),
        "standouts": standouts(own["speakers"], questions, actions),
    }


def words_behind(finding: Finding, row: Row, turns: dict[int, Row]) -> list[Row]:
    """Who said what and when, in the turns that an item or point was found in. `turns` are by their numbers."""
    return [_quoted(turns[turn], row[finding.text]) for turn in _ends(row["turns"])]


def _ends(turns: list[int]) -> list[int]:
    """Of many turns, the first say what is meant and the last how it was settled."""
    half = _MOST_QUOTED_TURNS // 2
    return turns if len(turns) <= _MOST_QUOTED_TURNS else turns[:half] + turns[-half:]


def _profiles(own: dict[str, list[Row]]) -> Row:
    turns = own["turns"]
    counts = Counter(tag for turn in turns for tag in turn["tags"])
    tags = sorted(sorted(counts, key=lambda tag: (-counts[tag], tag))[:_MOST_TAGS])
    shares = {(row["speaker"], row["tag"]): row["share"] for row in own["speaker_tags"]}
    slices, axis = _slices(turns)
    return {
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


def _quoted(turn: Row, wording: str) -> Row:
    """Of a long turn, the part that is most like the wording."""
    text = turn["text"]
    if len(text) > _QUOTED_CHARACTERS:
        near = fuzz.partial_ratio_alignment(wording[:200].lower(), text.lower())
        start = text.rfind(" ", 0, max(0, (near.dest_start if near else 0) - 60)) + 1
        end = text.find(" ", start + _QUOTED_CHARACTERS)
        text = "… " * (start > 0) + (f"{text[start:end]} …" if end > 0 else text[start:])
    when = f"turn {turn['turn']}" if turn["start_s"] is None else _clock(turn["start_s"])
    return {"speaker": turn["speaker"], "when": when, "text": text}


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"
