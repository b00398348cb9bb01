"""The transcripts' stored rows, settled into one version of each with its kind, team, score and speakers."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import polars as pl

from ...schemas.problems import Problem, listed, problem, problem_table
from ...schemas.table import Tables
from ...schemas.transcripts import SHARED_KINDS, Transcripts
from ...schemas.units import unit_name
from ...schemas.wording import counted
from ...schemas.workspace import PRIVATE_REPORTS, SHARED_REPORTS, digest, unique_name
from ..ingest.file_versions import find_predecessors, with_since
from ..models.tagger.turns import tag_lists
from .speakers import Cast, find_casts

_SCORE = ["transcript_id", "score", "team_id", "condition"]
_SPEAKERS = {"transcript_id": pl.String, "speaker": pl.String, "candidate_id": pl.String}


def validate_transcripts(record: Tables) -> Tables:
    """`transcripts` come in the order that they first arrived, so that a new one changes only the last batch."""
    rows = record["turn_rows"]
    casts, scores = find_casts(rows, record), _latest_scores(record)
    talks = rows.group_by("transcript_id").agg(
        pl.col("file_id", "first_file_id", "team_id", "date").min(), kinds=pl.col("kind").drop_nulls().unique().sort()
    )
    transcripts = [
        _transcript(talk, casts[talk["transcript_id"]], scores.get(talk["transcript_id"], {}))
        for talk in talks.sort("first_file_id", "transcript_id").iter_rows(named=True)
    ]
    _name_reports(transcripts)
    speakers = [
        (transcript_id, speaker, person.candidate_id)
        for transcript_id, cast in sorted(casts.items())
        for speaker, person in cast.people.items()
        if person
    ]
    problems = [*_unmatched_speakers(transcripts, casts), *_lone_scores(sorted(scores.keys() - casts.keys()))]
    return {
        "transcripts": Transcripts.check(Transcripts.of(transcripts)),
        "turns": _distinct_turns(rows),
        "matches": pl.DataFrame(speakers, _SPEAKERS, orient="row"),
        "transcript_problems": problem_table(problems),
    }


def _latest_scores(record: Tables) -> dict[str, dict[str, Any]]:
    scores = record["score_rows"].join(record["files"].select("file_id", "batch", "path"), on="file_id")
    scores = scores.with_columns(key="transcript_id", said=pl.struct(_SCORE).hash())
    standing = with_since(scores, find_predecessors(scores)).join(record["withdrawals"], on="file_id", how="anti")
    return {row["transcript_id"]: row for row in standing.sort("since", "file_id", "tab", "row").iter_rows(named=True)}


def _transcript(talk: dict[str, Any], cast: Cast, score: dict[str, Any]) -> dict[str, Any]:
    # One row of a private kind makes the whole transcript private.
    kind = min(talk["kinds"], key=SHARED_KINDS.__contains__, default=None)
    squads = Counter(unit_name(person.unit) for person in cast.people.values() if person)
    squad = min(squads) if len(squads) == 1 and squads.total() > 1 else None
    return talk | {
        "kind": kind,
        "shared": kind in SHARED_KINDS,
        "cycle": cast.cycle,
        "team_id": talk["team_id"] or score.get("team_id") or squad,
        "score": score.get("score"),
        "condition": score.get("condition"),
    }


def _name_reports(transcripts: list[dict[str, Any]]) -> None:
    taken = set()
    for transcript in transcripts:
        name = transcript["transcript_id"]
        path = f"{SHARED_REPORTS if transcript['shared'] else PRIVATE_REPORTS}/{unique_name(name)}"
        if path.casefold() in taken:  # To Windows and macOS, two names that differ in case are one.
            path += f"-{digest(name)[:6]}"
        taken.add(path.casefold())
        transcript["report"] = f"{path}.pdf"


def _distinct_turns(rows: pl.DataFrame) -> pl.DataFrame:
    """A turn that several people tagged has the union of their tags."""
    tags = pl.col("given_tags").list.explode(empty_as_null=False).unique().sort()
    tagged = rows.with_columns(given_tags=tag_lists(rows["tags"]))
    firsts = pl.col("speaker", "text", "start_s", "end_s").first()
    return tagged.group_by("transcript_id", "turn").agg(firsts, tags).sort("transcript_id", "turn")


def _unmatched_speakers(transcripts: list[dict[str, Any]], casts: dict[str, Cast]) -> Iterator[Problem]:
    """One notice for all. Only its detail, which stays private, has the names."""
    unmatched = {
        transcript["transcript_id"]: names
        for transcript in transcripts
        if (names := [name for name, person in casts[transcript["transcript_id"]].people.items() if not person])
    }
    if unmatched:
        speakers = counted(sum(map(len, unmatched.values())), "speaker")
        yield problem(
            "unmatched_speakers",
            f"No one candidate on a roster fits {speakers} of {counted(len(unmatched), 'transcript')}. "
            "They keep their names as written.",
            "private/problems.xlsx lists them. To match a candidate, use their full name or id as the speaker.",
            "notice",
            detail=listed([f"{name} ({listed(speakers)})" for name, speakers in unmatched.items()], 200),
        )


def _lone_scores(names: list[str]) -> Iterator[Problem]:
    if names:
        cause = f"No transcript has the transcript_id of {counted(len(names), 'score')}."
        remedy = "private/problems.xlsx lists them. A transcript file's id is its name without the ending."
        yield problem("score_without_transcript", cause, remedy, "notice", detail=listed(names, 200))
