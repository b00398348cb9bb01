"""The bounds or the labels of a scale, from its wording and its answers."""

import re
from typing import Any

from ..sheets.direction import read_direction, sounds_bad
from ..sheets.ladders import find_ladder
from ..sheets.scores import number_in
from ..tables.headers import QUESTION_NUMBER
from .doubts import Doubt, Doubts

_TOPS = (5, 7, 10, 20, 100, 200, 1000)
_RANGE = re.compile(r"(?<![\w.])(-?\d{1,3})(?: ?\([^()]*\))? ?(?:-|–|to) ?\+?(\d{1,4})\b")
_TOP = re.compile(r"(?:out of|/) ?(\d{1,4})\b|\b(\d{2,4}) points\b")
_LABELLED = re.compile(r"\b(\d{1,3}) ?=")


def numeric_scale(name: str, wording: str, cells: list[str], others: list[list[str]], doubts: Doubts) -> dict[str, Any]:
    """`others` has the answers of every numeric question, as a survey's scales are mostly alike."""
    used = _usual(cells)
    low, high = _stated_bounds(QUESTION_NUMBER.sub("", wording), cells, used) or _likely_bounds(used, others, doubts)
    direction = read_direction(wording)
    best = direction.best if direction.by_number else None
    if not best and (sounds_bad(wording) or direction.best == "high" or re.search(r"(?i)\brevers", wording)):
        [best] = doubts.settle(Doubt(f'Which number is best in "{name}"?', ("high", "low"), "best"))
    return {"low": low, "high": high, "best": best or "high"}


def worded_scale(name: str, cells: list[str], others: list[list[str]], doubts: Doubts) -> tuple[str, ...]:
    """The labels, worst first. Questions that share answers share a scale."""
    own = {cell.casefold(): cell for cell in cells}
    pooled = {cell.casefold(): cell for other in others if own.keys() & map(str.casefold, other) for cell in other}
    if ladder := find_ladder(pooled) or find_ladder(own):
        if not sounds_bad(name):
            return ladder
        [best] = doubts.settle(Doubt(f'Which answer is best in "{name}"?', (ladder[-1], ladder[0]), "labels"))
        return ladder if best == ladder[-1] else ladder[::-1]
    choices = tuple(sorted((pooled | own).values()))
    question = f'In which order do answers such as "{choices[0]}" go, from worst to best?'
    return doubts.settle(Doubt(question, choices, "labels", is_order=True))


def _usual(cells: list[str]) -> list[float]:
    """In order, without a slip such as 44 for 4, which must not stretch the scale."""
    numbers = sorted(number for cell in cells if (number := number_in(cell)) is not None)
    nearly_all = numbers[len(numbers) - 1 - len(numbers) // 15]
    return [number for number in numbers if number <= 3 * max(nearly_all, 3)]


def _stated_bounds(wording: str, cells: list[str], used: list[float]) -> tuple[int, int] | None:
    stated = [sorted(map(int, found)) for found in _RANGE.findall(wording)]
    tops = [int(one or other) for one, other in _TOP.findall(f"{wording} {cells[0]}")]
    labelled = sorted(map(int, _LABELLED.findall(wording)))
    stated += [[labelled[0], labelled[-1]]] if len(labelled) > 1 else []
    stated += [[_bottom(top, used), top] for top in tops + labelled[-1:] + [100] * ("%" in wording + cells[0])]
    # "Weeks 1-3" is no scale.
    fitting = (
        pair for pair in stated if pair[0] < pair[1] and sum(pair[0] <= n <= pair[1] for n in used) > 0.9 * len(used)
    )
    return next(((low, high) for low, high in fitting), None)


def _likely_bounds(used: list[float], others: list[list[str]], doubts: Doubts) -> tuple[int, int]:
    alike = sorted(n for other in map(_usual, others) if _top(other) == _top(used) for n in other)
    high = _top(alike)
    low = _bottom(high, alike)
    if alike[-1] < high <= 10:
        choices = tuple(map(str, range(max(int(-(-alike[-1] // 1)), low + 1), 11)))
        question = f"No score is above {alike[-1]:g}. What is the top of that scale?"
        high = int(doubts.settle(Doubt(question, choices, "high", assumed=str(high)))[0])
    return low, high


def _top(numbers: list[float]) -> int:
    return next((top for top in _TOPS if numbers[-1] <= top), _TOPS[-1])


def _bottom(top: int, numbers: list[float]) -> int:
    return min(int(numbers[0] // 1), int(top <= 10))
