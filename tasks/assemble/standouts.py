"""The few plain sentences on what stands out in a talk. Each says what was counted, and judges nobody."""

from ...schemas.drafts import Row
from ...schemas.wording import counted
from .paragraph.facts import series

# In a shorter talk, or one with more words that name no speaker, shares say little.
_FEWEST_WORDS, _MOST_UNNAMED = 100, 0.2
# Hardly speaking is less than this part of an even share.
_QUIET = 0.25
_MOST_NAMED, _MOST_QUESTIONS = 4, 3


def standouts(speakers: list[Row], questions: list[Row], actions: list[Row]) -> list[str]:
    """`questions` are those with no answer, as quoted, and `actions` are in the order of their numbers."""
    return [*_of_shares(speakers), *_of_questions(questions), *_of_actions(actions)]


def _of_shares(speakers: list[Row]) -> list[str]:
    named = sorted((row for row in speakers if row["speaker"]), key=lambda row: (-row["words"], row["speaker"]))
    total = sum(row["words"] for row in speakers)
    if len(named) < 2 or total < _FEWEST_WORDS or sum(row["words"] for row in named) < (1 - _MOST_UNNAMED) * total:
        return []
    sentences, (first, second, *_) = [], named
    # 80% of two speakers' words, two thirds of three's, and half of more.
    dominates = first["words"] >= min(0.8, max(0.5, 2 / len(named))) * total and first["words"] >= 2 * second["words"]
    if dominates:
        sentences.append(
            f"{first['speaker']} did most of the talking: {first['words'] / total:.0%} of the words, "
            f"among {len(named)} speakers."
        )
    quiet = [row for row in reversed(named) if row["words"] < _QUIET * total / len(named)]
    if quiet and len(named) > 2:
        counts = [f"{row['words']:,}" for row in quiet]
        if len(quiet) > _MOST_NAMED:
            names = [*(row["speaker"] for row in quiet[: _MOST_NAMED - 1]), f"{len(quiet) - _MOST_NAMED + 1} others"]
            sentences.append(f"{series(names)} hardly spoke: at most {counts[-1]} each of the {total:,} words.")
        else:
            names = [row["speaker"] for row in quiet]
            sentences.append(f"{series(names)} hardly spoke: {series(counts)} of the {total:,} words.")
    return sentences


def _of_questions(questions: list[Row]) -> list[str]:
    sentences = [
        f"{question['speaker']}’s question got no answer: “{question['text']}” ({question['when']})"
        for question in questions[:_MOST_QUESTIONS]
    ]
    more = len(questions) - len(sentences)
    return sentences + [f"{counted(more, 'more question')} got no answer."] * (more > 0)


def _of_actions(actions: list[Row]) -> list[str]:
    still_open = {str(number): item for number, item in enumerate(actions, 1) if item["status"] == "open"}
    lacking = {
        "owner": [number for number, item in still_open.items() if not item["owner"]],
        "date": [number for number, item in still_open.items() if not item["timeframe"] and not item["due"]],
    }
    return [
        f"Action {numbers[0]} has no {what}." if len(numbers) == 1 else f"Actions {series(numbers)} have no {what}."
        for what, numbers in lacking.items()
        if numbers
    ]
