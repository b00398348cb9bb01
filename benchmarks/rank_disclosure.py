"""Whether a squad's likely places and agreement fix some rater's last place where its ranks alone do not.

A last place is fixed if every outcome with the same published figures has it. Squads of four and five are enumerated
whole. For larger ones, outcomes are drawn at several levels of noise, and a search looks for twins of each
with other last places. One that it does not clear may still be safe, so those counts are upper bounds.

python benchmarks/rank_disclosure.py
"""

from itertools import combinations, permutations

import numpy as np
from peerbrief.schemas.disclosure import MOST_AGREEMENT
from peerbrief.tasks.extract.rank_intervals import CLEAR_GAP

NOISES, DRAWN = (0.0, 0.3, 0.6, 1.0, 2.0, 4.0), 50
KEPT, TRIED, ROUNDS = 100, 600, 150


def figures(orders: np.ndarray) -> np.ndarray:
    """For orders[outcome, rater] of squadmates, best first: the ranks, both ends of the likely places, and rho."""
    outcomes, size, _ = orders.shape
    steps = np.zeros((outcomes, size, size), np.int16)
    np.put_along_axis(steps, orders, np.arange(size - 1, dtype=np.int16), axis=2)
    totals = steps.sum(1)
    gaps = (totals[:, None, :] - totals[:, :, None]) / (size - 1)
    squares = (steps**2).sum((1, 2)) - (totals**2).sum(1) / (size - 1)
    ahead = gaps > CLEAR_GAP * np.sqrt(np.maximum(squares, 0) / (size * (size - 2)) * 2 / (size - 1))[:, None, None]
    differences = np.zeros(outcomes, np.int64)
    for one, other in combinations(range(size), 2):
        both = [who for who in range(size) if who not in (one, other)]
        first, second = (
            steps[:, a, both] - (steps[:, a, both] > steps[:, a, [b]]) for a, b in ((one, other), (other, one))
        )
        differences += ((first - second) ** 2).sum(1)
    shared = size - 2
    rho = 1 - 6 * differences / (shared * (shared**2 - 1)) / (size * (size - 1) / 2)
    published = np.round(1e4 * np.minimum(rho, MOST_AGREEMENT)).astype(np.int64)
    return np.column_stack([(gaps > 0).sum(1), ahead.sum(1), ahead.sum(2), published])


def _classes(orders: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number for the ranks, and one for all the figures."""
    found, size = figures(orders), orders.shape[1]
    digits = size ** np.arange(3 * size + 1)
    return found[:, :size] @ digits[:size], found @ digits


def fixed_in_class(classes: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    order = np.argsort(classes)
    _, starts, counts = np.unique(classes[order], return_index=True, return_counts=True)
    same = np.minimum.reduceat(lasts[order], starts) == np.maximum.reduceat(lasts[order], starts)
    return np.repeat(same.any(1), counts)


def enumerate_whole(size: int) -> tuple[int, int, int]:
    choices = np.array([list(permutations(np.delete(np.arange(size), rater))) for rater in range(size)], np.int8)
    picks = np.indices([choices.shape[1]] * size, np.int8).reshape(size, -1).T
    orders = choices[np.arange(size), picks]
    ranks, everything = map(np.concatenate, zip(*map(_classes, np.array_split(orders, 40)), strict=True))
    return len(orders), *(int(fixed_in_class(classes, orders[:, :, -1]).sum()) for classes in (ranks, everything))


def search_nearby(size: int, rng: np.random.Generator) -> tuple[int, int]:
    mates = np.array([np.delete(np.arange(size), rater) for rater in range(size)])
    uncleared = 0
    for noise in np.repeat(NOISES, DRAWN):
        seen = mates + rng.normal(0, noise, mates.shape)
        outcome = np.take_along_axis(mates, np.argsort(seen), axis=1)[None]
        uncleared += not all(_has_twin(outcome, rater, rng) for rater in range(size))
    return len(NOISES) * DRAWN, uncleared


def _has_twin(outcome: np.ndarray, rater: int, rng: np.random.Generator) -> bool:
    """Whether a search finds an outcome with the same figures in which this rater puts someone else last."""
    published, weights = figures(outcome), np.append(np.ones(3 * outcome.shape[1]), 0.005)
    kept = outcome.copy()
    kept[0, rater, -2:] = outcome[0, rater, :-3:-1]
    for _ in range(ROUNDS):
        tried = np.concatenate([kept, _swapped(kept[rng.integers(len(kept), size=TRIED)], rng)])
        tried = tried[tried[:, rater, -1] != outcome[0, rater, -1]]
        distance = np.abs(figures(tried) - published) @ weights
        if not distance.all():
            return True
        kept = tried[np.argsort(distance + rng.gumbel(0, 0.5, len(tried)))[:KEPT]]
    return False


def _swapped(orders: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Each outcome with one to three pairs of neighbours swapped."""
    outcomes, size, _ = orders.shape
    swaps = rng.integers(1, 4, outcomes)
    for turn in range(3):
        rows = np.flatnonzero(swaps > turn)
        rater, at = rng.integers(size, size=len(rows)), rng.integers(size - 2, size=len(rows))
        orders[rows, rater, at], orders[rows, rater, at + 1] = orders[rows, rater, at + 1], orders[rows, rater, at]
    return orders


def main() -> None:
    print("| Squad | Outcomes | Fixed by the ranks alone | With likely places and agreement |\n|---|---|---|---|")
    for size in (4, 5):
        print("| {} | all {:,} | {:,} | {:,} |".format(size, *enumerate_whole(size)), flush=True)
    for size in (6, 7, 8, 9):
        print(
            "| {} | {:,} drawn | | at most {} |".format(size, *search_nearby(size, np.random.default_rng(size))),
            flush=True,
        )


if __name__ == "__main__":
    main()
