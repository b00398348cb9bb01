"""What stands out among a candidate's scores."""

from typing import NamedTuple

from ...schemas.drafts import Result, Row
from ...schemas.rubric import Rubric

# Of a scale's range: 0.4 on a scale of 1 to 5. A few raters tell nothing smaller apart.
CLEAR_GAP = 0.1


class Extremes(NamedTuple):
    best: list[Row]
    worst: list[Row]


def is_clear(gap: float) -> bool:
    """Rounded, as 0.7 - 0.6 is a little under 0.1."""
    return round(gap, 9) >= CLEAR_GAP


def extremes(result: Result, rubric: Rubric) -> Extremes | None:
    """The scales that peers rate best and worst, with any ties; None unless the two are clearly apart."""
    merits = [
        (round(rubric.scales[row["question"]].merit(row["peers_mean"]), 6), row) for row in result["question_scores"]
    ]
    best, worst = (pick((merit for merit, _ in merits), default=0) for pick in (max, min))
    if not is_clear(best - worst):
        return None
    return Extremes(*([row for merit, row in merits if merit == end] for end in (best, worst)))


def named(score: Row, rubric: Rubric) -> str:
    """Within a sentence. A name that may be a statement, such as "Attends meetings on time", goes in quotes."""
    name = rubric.scales[score["question"]].name
    words = name.split()
    is_noun = len(words) == 1 or (len(words) <= 3 and not words[0].endswith(("s", "ed")) and name[-1].isalpha())
    return (name if name[:2].isupper() else name[0].lower() + name[1:]) if is_noun else f"“{name.rstrip('.')}”"
