"""What a concern may be about, how urgent that is, and which reports are of one matter. Standard library only."""

from collections.abc import Iterable
from typing import Any, NamedTuple

Concern = dict[str, Any]

URGENCIES = {"life": "Risk to life", "safety": "Someone's safety", "conduct": "Conduct"}
# Only the first blocks signing.
LEVELS = {"concern": "Concern", "doubtful": "Worth a look", "unread": "Unread remark"}


class Topic(NamedTuple):
    label: str
    urgency: str


# Most urgent first.
TOPICS = {
    "self_harm": Topic("suicide or self-harm", "life"),
    "weapons": Topic("weapons or a grave breach of safety", "life"),
    "violence": Topic("violence or threats", "safety"),
    "harassment": Topic("harassment or discrimination", "safety"),
    "hazing": Topic("hazing, bullying or retaliation", "safety"),
    "health": Topic("a hidden injury, illness or eating disorder", "safety"),
    "substances": Topic("drink or drugs", "conduct"),
    "integrity": Topic("cheating, theft or false records", "conduct"),
    "other": Topic("other misconduct", "conduct"),
}


def is_risk_to_life(concern: Concern) -> bool:
    return concern["level"] == "concern" and urgency_of(concern) == "life"


def urgency_of(concern: Concern) -> str | None:
    return TOPICS[concern["topic"]].urgency if concern["topic"] else None


def describe_matter(reports: list[Concern]) -> str:
    """Such as "Risk to life: suicide or self-harm; 2 reports". It quotes nothing."""
    first = reports[0]
    topic = TOPICS.get(first["topic"])
    heading = URGENCIES[topic.urgency] if topic and first["level"] == "concern" else LEVELS[first["level"]]
    notes = [topic.label] if topic else []
    notes += [f"{len(reports)} reports"] * (len(reports) > 1)
    notes += ["the candidate seems to be the victim"] * any(report["victim"] for report in reports)
    return f"{heading}: {'; '.join(notes)}" if notes else heading


def group_matters(concerns: Iterable[Concern]) -> list[list[Concern]]:
    """Open reports on one person and topic together. Open ones come first, and of those the most urgent."""
    matters: dict[object, list[Concern]] = {}
    for concern in sorted(concerns, key=_priority):
        alike = concern["candidate_id"] and concern["topic"] not in (None, "other") and not concern.get("actions")
        key = [concern[name] for name in (("candidate_id", "topic", "victim") if alike else ("concern_id",))]
        matters.setdefault((concern["cycle"], *key), []).append(concern)
    return list(matters.values())


def _priority(concern: Concern) -> tuple[bool, int, int]:
    topic = list(TOPICS).index(concern["topic"] or "other")
    return bool(concern.get("actions")), list(LEVELS).index(concern["level"]), topic
