"""Reads the model-written remarks in stories/, which has a file for each squad.

    # A comment.
    = A1101 1                       a candidate and an iteration
    + strong on hikes               a good habit, or with "-" a bad one; its name is only for the reader
        endurance: Never drops.     a trait and a remark, each from a different rater

Remarks that belong to no habit are listed like one, as "one-offs".
"""

from pathlib import Path
from typing import NamedTuple

STORIES = Path(__file__).parent / "stories"
SIDE_OF_SIGN = {"+": "positive", "-": "negative"}


class Habit(NamedTuple):
    side: str
    name: str
    remarks: list[tuple[str, str]]  # trait and text


def read_stories() -> dict[tuple[str, int], list[Habit]]:
    """The habits of each candidate in each iteration."""
    stories: dict[tuple[str, int], list[Habit]] = {}
    story: list[Habit] = []
    for path in sorted(STORIES.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            match line.split(maxsplit=1):
                case [] | ["#", *_]:
                    pass
                case ["=", heading]:
                    candidate_id, iteration = heading.split()
                    story = stories.setdefault((candidate_id, int(iteration)), [])
                case ["+" | "-" as sign, name]:
                    story.append(Habit(SIDE_OF_SIGN[sign], name, []))
                case [trait, text] if trait.endswith(":"):
                    story[-1].remarks.append((trait.removesuffix(":"), text))
                case _:
                    raise ValueError(f"{path.name} has a line of no known kind: {line}")
    return stories
