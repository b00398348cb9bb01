"""Deals model-written remarks to the demo's candidates, so that those on one person fit together."""

import csv
import re
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from .cast import Candidate

CORPUS = Path(__file__).parents[2] / "tasks" / "models" / "sentences" / "labelled"
MARINE_FILES = ("remarks_1.csv", "remarks_2.csv", "remarks_3.csv", "remarks_4.csv")
STRONG_LEVEL = 6.5

WRONG_PRONOUN = {
    "he": re.compile(r"\b(she|hers?|herself)\b|^(they|their)\b", re.I),
    "she": re.compile(r"\b(he|him|his|himself|man|wingman|brother)\b|^(they|their)\b", re.I),
}
ADVICE = re.compile(r"\b(needs|should|could|would benefit|work on|like to see|tends|a bit|a little)\b", re.I)
HARSH = re.compile(r"backbone|bellyach|melts|fake|attitude|negative|came here|badly|whether|guts|by now|at least", re.I)
SUPERLATIVE = re.compile(r"\b(best|\w+est (one|in|billet)|than any\w*|backbone|at the top|heartbeat)\b", re.I)

# Pairs of things that cannot both be true of one person, matched against "side trait: text".
CONTRASTS = tuple(
    (re.compile(one, re.I), re.compile(other, re.I))
    for one, other in (
        (r"negative decisiveness",
         r"negative judgment.*(first|impulsive|leap|slow down|cocked|reckless|risk|bad plan)"),
        (r"negative (decisiveness|courage)", r"positive.*(confident|authority|command presence|in charge|stay calm)"),
        (r"negative (knowledge|dependability|bearing)", r"the fleet|prior experience"),
        (r"negative enthusiasm", r"positive.*(loud|cheers|rallies|pride|proud|all in)"),
        (r"positive enthusiasm", r"negative.*(mumble|project|pouts|deflates|anywhere else|trails off|timid|voice)"),
        (r"positive enthusiasm", r"positive bearing.*(smile|stone|stoic|expression|bad day)"),
        (r"positive (courage|decisiveness)",
         r"negative bearing.*(timid|nervous|confident|apolog|flinch|stammer|panic)"),
        (r"positive bearing",
         r"negative.*(flustered|sighs|eye roll|heated|vapor|headlights|scared|mopes|sulks|groans)"),
        (r"negative bearing", r"positive.*(level headed|under pressure|keeps emotion|even tempered|squared away)"),
        (r"positive endurance", r"negative.*(obstacle|tower|confidence course|O course|when tired|nods off)"),
        (r"negative endurance",
         r"positive.*(heavy|carries more|mule|swaps the load|last runner|rope|finish|goes back)"),
        (r"positive dependability", r"negative.*(time estimates|scramble|wrong things|last possible|slept in|crooked)"),
        (r"negative dependability", r"positive.*(on time|spare|promises|word is good|yes means|homework|prepared)"),
        (r"positive (unselfishness|loyalty)",
         r"negative initiative.*(work|sits|drown|skates|problem|minimum|help|rack)"),
        (r"negative initiative", r"positive.*(volunteer|first to|without being asked|pitches in|before starting)"),
        (r"negative (unselfishness|tact)", r"positive.*(shares|tutor|teach|explains|go to|study guides|breaks down)"),
        (r"positive (justice|integrity)",
         r"negative.*(friends|excuse|staff walks|staff can see|staff isn't|looking busy)"),
        (r"negative tact", r"positive.*(respectfully|listens|takes input|encourag|good word|thick skin|emotions)"),
        (r"positive tact", r"negative.*(temper|fights|annoyance|mocks|frustrat)"),
        (r"negative knowledge", r"positive.*(flashcards|notes|quiz|run knowledge|their orders|reads terrain)"),
        (r"positive knowledge", r"negative.*(compass|terrain|support by fire|danger area|interest in class|in class)"),
        (r"negative bearing.*(laugh|smirk|giggl|goof|clown|grin|casual)",
         r"negative bearing.*(nervous|timid|panic|frantic)"),
    )
)  # fmt: skip


class RemarkDealer:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._corpus: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._uses: Counter[tuple[str, str]] = Counter()
        self._dealt: dict[str, set[str]] = defaultdict(set)
        self._ruled_out: dict[str, set[re.Pattern[str]]] = defaultdict(set)
        for name in MARINE_FILES:
            with (CORPUS / name).open(encoding="utf-8", newline="") as file:
                for row in csv.DictReader(file):
                    self._corpus[row["side"], row["trait"]].append(row["text"])

    def deal(self, ratee: Candidate, level: float, side: str, trait: str) -> str:
        """A remark that fits the ratee and is new to them, and to their squad while the corpus lasts."""
        if ratee.id not in self._dealt:
            for own_side, traits in (("positive", ratee.strengths), ("negative", ratee.weaknesses)):
                for own_trait in traits.split():
                    self._believe(ratee, f"{own_side} {own_trait}")

        def preference(text: str) -> tuple[bool, int, float]:
            return not _suits(text, side, level), self._uses[ratee.squad, text], self._random.random()

        ordered = sorted(self._corpus[side, trait], key=preference)
        text = next(text for text in ordered if self._fits(ratee, text, f"{side} {trait}: {text}"))
        self._believe(ratee, f"{side} {trait}: {text}")
        self._dealt[ratee.id].add(text)
        self._uses[ratee.squad, text] += 1
        return text

    def _fits(self, ratee: Candidate, text: str, claim: str) -> bool:
        return (
            text not in self._dealt[ratee.id]
            and not WRONG_PRONOUN[ratee.pronoun].search(text)
            and not any(pattern.search(claim) for pattern in self._ruled_out[ratee.id])
        )

    def _believe(self, ratee: Candidate, claim: str) -> None:
        for one, other in CONTRASTS:
            if one.search(claim):
                self._ruled_out[ratee.id].add(other)
            elif other.search(claim):
                self._ruled_out[ratee.id].add(one)


def _suits(text: str, side: str, level: float) -> bool:
    """Peers give a strong candidate advice rather than blame, and keep superlatives from a weak one."""
    if level >= STRONG_LEVEL:
        return side == "positive" or bool(ADVICE.search(text) and not HARSH.search(text))
    return side == "negative" or not SUPERLATIVE.search(text)
