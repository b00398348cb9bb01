"""Deals a candidate's story out among the raters, and fills the slots that are left as tired people do."""

from random import Random
from typing import NamedTuple

from .cast import PLANTED, Candidate
from .story_files import Habit

TRAITS_PER_SIDE = 3
TRAIT_WEIGHTS = (8, 5, 3, 2)
SLIGHT = {"positive": ("Solid.", "Good.", "No issues."), "negative": ("Needs work.", "Could be better.", "Sometimes.")}
SLIGHT_CHANCE = 0.08


class Entry(NamedTuple):
    side: str
    trait: str
    text: str
    planted: bool = False


def deal(
    story: list[Habit], ratee: Candidate, raters: list[Candidate], iteration: int, random: Random
) -> dict[Candidate, list[Entry]]:
    """What each rater writes about `ratee`: `TRAITS_PER_SIDE` entries on each side."""
    sheets = {rater: _planted(rater, ratee, iteration) for rater in raters}
    for habit in story:
        free = list(raters)
        for trait, text in habit.remarks:
            rater = _least_busy({rater: sheets[rater] for rater in free}, habit.side, trait, random)
            sheets[rater].append(Entry(habit.side, trait, text))
            free.remove(rater)
    for side, traits in (("positive", ratee.strengths), ("negative", ratee.weaknesses)):
        weights = _usual_traits(story, side, traits.split())
        for rater, sheet in sheets.items():
            while _filled(sheet, side) < TRAITS_PER_SIDE:
                sheet.append(_filler(rater, sheet, side, weights, random))
    return sheets


def _planted(rater: Candidate, ratee: Candidate, iteration: int) -> list[Entry]:
    return [
        Entry(planted.side, planted.trait, planted.text, planted=True)
        for planted in PLANTED
        if (planted.iteration, planted.rater_id, planted.ratee_id) == (iteration, rater.id, ratee.id)
    ]


def _least_busy(sheets: dict[Candidate, list[Entry]], side: str, trait: str, random: Random) -> Candidate:
    """Of the raters with room for the trait. One who skips counts as busier."""
    return min(
        (rater for rater, sheet in sheets.items() if _filled(sheet, side) < TRAITS_PER_SIDE and _lacks(sheet, trait)),
        key=lambda rater: _filled(sheets[rater], side) + (rater.habit == "skips") + random.random(),
    )


def _usual_traits(story: list[Habit], side: str, traits: list[str]) -> dict[str, int]:
    """With their weights. A trait that the story has dropped is left out, so that a mended fault stays mended."""
    told = {trait for habit in story if habit.side == side for trait, _ in habit.remarks}
    return {trait: weight for trait, weight in zip(traits, TRAIT_WEIGHTS, strict=True) if trait in told}


def _filler(rater: Candidate, sheet: list[Entry], side: str, weights: dict[str, int], random: Random) -> Entry:
    unused = [trait for trait in weights if _lacks(sheet, trait)]
    gave_up = Entry(side, "", "N/A")
    if not unused or gave_up in sheet or random.random() < (0.7 if rater.habit == "skips" else 0.15):
        return gave_up
    trait = max(unused, key=lambda trait: random.random() ** (1 / weights[trait]))  # A weighted choice.
    slight = SLIGHT[side][int(random.random() * len(SLIGHT[side]))]
    return Entry(side, trait, slight if random.random() < SLIGHT_CHANCE else "")


def _filled(sheet: list[Entry], side: str) -> int:
    return sum(entry.side == side for entry in sheet)


def _lacks(sheet: list[Entry], trait: str) -> bool:
    return all(entry.trait != trait for entry in sheet)
