"""Gathers what each candidate's form says."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from ...schemas.context import Place, Setup
from ...schemas.drafts import Result, on_form, paragraph_of, peer_assessment, to_json
from ...schemas.progress import Forms
from ...schemas.rubric import SIDES, Rubric
from ...schemas.workspace import iteration_folder, safe_name, unique_name
from .progress import since_last_time


def assemble_forms(results: Iterable[Result], place: Place, setup: Setup) -> pl.DataFrame:
    contents = filter(None, (form_content(result, place, setup) for result in results))
    forms = (
        {"candidate_id": content["candidate_id"], "path": form_path(content), "content": to_json(content)}
        for content in sorted(contents, key=print_order)
    )
    return Forms.check(Forms.of(forms))


def form_content(result: Result, place: Place, setup: Setup) -> dict[str, Any] | None:
    """What the template is given; None for a candidate who needs no short form."""
    settings = setup.settings
    rubric, short = settings.rubric, settings.form.kind == "short"
    [standing] = result["standings"]
    assessment, by_peers = standing["assessment"], peer_assessment(result)
    if short and not (assessment and rubric.band(assessment) == "below"):
        return None

    def quotes(top: dict[str, Any]) -> list[str]:
        return [row["text"] for row in result["quotes"] if (row["side"], row["trait"]) == (top["side"], top["trait"])]

    return {
        **standing,
        "name": full_name(standing),
        "unit": unit_label(place.unit, rubric),
        "cycle": place.cycle,
        "iteration": place.iteration,
        "school": settings.form.school,
        "short": short,
        "assessment": rubric.printed_mark(assessment),
        "peer_assessment": rubric.printed_mark(by_peers),
        "marks": result["mark_counts"],
        "self_assessment": rubric.printed_mark(standing.get("self_assessment")),
        "scores": [_as_printed(row, rubric) for row in result["question_scores"]],
        "answers": [
            {
                "question": rubric.texts[row["trait"]].name,
                "side": row["side"],
                "raters": row["raters"],
                "quotes": quotes(row),
            }
            for row in sorted(result["text_questions"], key=lambda row: row["position"])
        ],
        "paragraph": paragraph_of(result),
        "themes": [
            {name: theme[name] for name in ("side", "theme", "raters")}
            for side in SIDES
            for theme in on_form(result["themes"], side)
        ],
        "goals": [goal["text"] for goal in result["goals"]],
        **since_last_time(result, place.iteration, setup),
        "comment": result.get("comment", ""),
        "actions": result.get("actions", []),
        "signature": None,
    } | {side: [top | {"quotes": quotes(top)} for top in result["top_traits"] if top["side"] == side] for side in SIDES}


def _as_printed(score: dict[str, Any], rubric: Rubric) -> dict[str, Any]:
    question = rubric.scales[score["question"]]
    ends = question.labels or question.bounds
    kept = ("peers_mean", "self_score", "team_mean", "earlier_mean", "raters", "low", "high", "best")
    return {name: score[name] for name in kept} | {"question": question.name, "ends": [str(ends[0]), str(ends[-1])]}


def form_path(content: dict[str, Any]) -> str:
    name = f"{unique_name(content['candidate_id'])}_{safe_name(content['last_name'])}.pdf"
    return f"out/{iteration_folder(content['cycle'], content['iteration'])}/forms/{name}"


def print_order(person: dict[str, Any]) -> tuple[str, ...]:
    return person["last_name"], person["first_name"], person["candidate_id"]


def full_name(person: dict[str, Any]) -> str:
    return ", ".join(filter(None, (person["last_name"], person["first_name"])))


def unit_label(unit: tuple[str, ...], rubric: Rubric) -> str:
    """Such as "Company A · Platoon 2 · Squad 1", with no word doubled where the roster has it already."""
    levels = zip((rubric.company, rubric.platoon, rubric.squad), unit, strict=False)
    return " · ".join(name if word.lower() in name.lower() else f"{word} {name}" for word, name in levels if name)
