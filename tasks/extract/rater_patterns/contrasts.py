"""Tests the ranks that a few raters gave against the other raters', in units of the squad's own disagreement."""

from collections.abc import Iterator
from math import comb
from statistics import NormalDist

import numpy as np
import polars as pl

from ....schemas.rubric import MIN_RATERS

# The chance, for each rater, that a test's threshold allows. Ranks are bounded, so the real rates are lower.
OUTLIER_CHANCE, MUTUAL_CHANCE, CLIQUE_CHANCE = 0.016, 0.008, 0.004
# The least gaps worth a look, as shares of the ranking, however well the squad agrees.
OUTLIER_GAP, MUTUAL_GAP, CLIQUE_GAP = 0.4, 0.2, 0.2
LEAST_SPREAD = 0.05
GROUPS_GROWN = 10

_quantile = NormalDist().inv_cdf


class RankGrid:
    """Raters by candidates. `places` run from 0 (best) to 1; `scores` stretch both ends, where a rank says most."""

    def __init__(self, rankings: pl.DataFrame) -> None:
        self.people: list[str] = sorted({*rankings["rater_id"], *rankings["candidate_id"]})
        index = {person: at for at, person in enumerate(self.people)}
        self.places, self.scores = np.full((2, len(index), len(index)), np.nan)
        for rater, candidate, step, count in rankings.select(
            "rater_id", "candidate_id", pl.col("rank").rank("dense").over("rater_id"), pl.len().over("rater_id")
        ).iter_rows():
            self.places[index[rater], index[candidate]] = (step - 1) / max(count - 1, 1)
            self.scores[index[rater], index[candidate]] = _quantile((step - 0.375) / (count + 0.25))
        self.counts = np.isfinite(self.places).sum(axis=0)
        means = np.nansum(self.scores, axis=0) / np.maximum(self.counts, 1)
        self.squares = np.nansum((self.scores - means) ** 2)
        self.freedom = np.maximum(self.counts - 1, 0).sum()

    def contrast(self, raters: np.ndarray, candidates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Tests many cases at once: in case i, `raters[i, j]` are set against the rest on `candidates[i, j]`.

        Gives each case's t, and its gap in places on each candidate. Positive is lower than the rest put them.
        """
        inside, outside = raters.shape[2], self.counts[candidates] - raters.shape[2]
        outside = np.where(outside >= MIN_RATERS, outside, np.nan)

        def gap(values: np.ndarray) -> np.ndarray:
            given = values[raters, candidates[..., None]].sum(axis=2)
            return given / inside - (np.nansum(values, axis=0)[candidates] - given) / outside

        gaps, variances = gap(self.scores), 1 / inside + 1 / outside
        # The ranks under test are left out of the spread, which they would widen enough to hide themselves.
        rest = (self.squares - (gaps**2 / variances).sum(axis=1)) / max(self.freedom - raters.shape[1], 1)
        spread = np.sqrt(np.maximum(rest, LEAST_SPREAD**2))
        return gaps.sum(axis=1) / np.sqrt(variances.sum(axis=1)) / spread, gap(self.places)

    def among(self, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The contrast of the ranks that each group's members gave one another."""
        size = groups.shape[1]
        others = np.array([[other for other in range(size) if other != member] for member in range(size)])
        return self.contrast(groups[:, others], groups)

    def threshold(self, chance: float, group_size: int) -> float:
        """Higher in a larger squad, where a rater is in more cases."""
        return _quantile(1 - chance / max(comb(max(len(self.people) - 1, 0), group_size - 1), 1))


def lone_ranks(grid: RankGrid) -> Iterator[tuple[str, str, bool]]:
    """The rater, the candidate, and whether the rank is lower than the rest."""
    cells = np.argwhere(np.isfinite(grid.places))
    t, gaps = grid.contrast(cells[:, :1, None], cells[:, 1:])
    far = (np.abs(t) >= grid.threshold(OUTLIER_CHANCE / 2, 2)) & (np.abs(gaps[:, 0]) >= OUTLIER_GAP)
    for (rater, candidate), lower in zip(cells[far], t[far] > 0, strict=True):
        yield grid.people[rater], grid.people[candidate], bool(lower)


def mutual_lows(grid: RankGrid) -> Iterator[list[str]]:
    low = grid.places >= 2 / 3
    pairs = np.argwhere(np.triu(low & low.T))
    t, gaps = grid.among(pairs)
    for pair in pairs[(t >= grid.threshold(MUTUAL_CHANCE, 2)) & (gaps >= MUTUAL_GAP).all(axis=1)]:
        yield [grid.people[member] for member in pair]


def cliques(grid: RankGrid) -> Iterator[list[str]]:
    """Groups of three or more who all put one another in their upper half. A rater is in one at most."""
    high = grid.places <= 0.5
    mutual = high & high.T
    while group := _strongest_clique(grid, mutual):
        yield [grid.people[member] for member in group]
        mutual[group] = mutual[:, group] = False


def _strongest_clique(grid: RankGrid, mutual: np.ndarray) -> list[int]:
    """Tries every three, and grows only the strongest few, since a squad split in two has millions of groups."""
    groups, best, best_t = np.argwhere(np.triu(mutual)), [], 0.0
    while len(groups):
        grown, member = np.nonzero(mutual[groups].all(axis=1))
        groups = np.unique(np.sort(np.column_stack([groups[grown], member]), axis=1), axis=0)
        t, gaps = grid.among(groups)
        clear = (-t >= grid.threshold(CLIQUE_CHANCE, min(groups.shape[1], 5))) & (-gaps.mean(axis=1) >= CLIQUE_GAP)
        order = np.argsort(t)
        for at in order[clear[order]][:1]:
            if t[at] < best_t:
                best, best_t = groups[at].tolist(), t[at]
        groups = groups[order[t[order] < -2][:GROUPS_GROWN]]
    return best
