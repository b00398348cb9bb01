"""Cutting a long turn into the acts it is made of, with or without punctuation."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..hashing import hash_together
from ..sigmoid import sigmoid
from .features import nearby
from .words import HashedTalk

_BITS = 16
_ENOUGH_JOINS = 2000
_CUT_ABOVE = 0.35
# A transcript has one act a row when its rows are short and speakers often go on in the next one.
_WORDS_AN_ACT = 13
_GOING_ON_SHARE = 0.12
_LONGEST_ACT = 50


@dataclass(frozen=True)
class Segmenter:
    """A logistic regression on the words around each gap. `weights` has a row for plain and for punctuated text."""

    weights: np.ndarray

    @classmethod
    def learn(cls, acts: HashedTalk) -> "Segmenter | None":
        """Learn from the places where a speaker's row is followed by their next. None if these are few."""
        from sklearn.linear_model import SGDClassifier

        goes_on = _goes_on(acts)
        if goes_on.sum() < _ENOUGH_JOINS or _one_act_a_row(acts).mean() < 0.5:
            return None
        opening = np.flatnonzero(~goes_on)
        turns = acts.recut(np.add.reduceat(acts.length, opening), opening)
        gaps, weights = turns.position > 0, []
        if len(np.unique(acts.position[gaps] == 0)) < 2:
            return None
        for marks in (False, True):
            columns = np.column_stack(_gap_columns(turns, marks))[gaps]
            starts = np.arange(0, columns.size + 1, columns.shape[1], dtype=np.int32)
            features = sparse.csr_array(
                (np.ones(columns.size, np.float32), columns.ravel(), starts), (len(columns), 2**_BITS)
            )
            model = SGDClassifier("log_loss", alpha=1e-5, fit_intercept=False, max_iter=5, random_state=0)
            model.set_params(learning_rate="constant", eta0=0.02, average=True, tol=None)
            weights.append(np.asarray(model.fit(features, acts.position[gaps] == 0).coef_)[0])
        return cls(np.array(weights, np.float16))

    def cut_chances(self, turns: HashedTalk) -> np.ndarray:
        """For each word, the chance that a new act starts at it inside its turn."""
        odds, punctuated = np.zeros(len(turns.word)), turns.punctuated[turns.unit]
        for marks in np.unique(punctuated):
            weights = self.weights[int(marks)].astype(float)
            odds += (punctuated == marks) * sum(weights[column] for column in _gap_columns(turns, marks))
        return (turns.position > 0) * sigmoid(odds)

    def split(self, turns: HashedTalk) -> tuple[HashedTalk, np.ndarray]:
        """The segments, and the turn that each is from."""
        whole_turns = ~_one_act_a_row(turns)
        cut = (self.cut_chances(turns) > _CUT_ABOVE) & (whole_turns | (turns.length > _LONGEST_ACT))[turns.unit]
        source = np.repeat(np.arange(len(turns)), 1 + turns.per_unit(cut).astype(int))
        starts = np.sort(np.concatenate([turns.first, np.flatnonzero(cut)]))
        return turns.untimed(whole_turns).recut(np.diff(starts, append=len(cut)), source), source


def _goes_on(talk: HashedTalk) -> np.ndarray:
    return (talk.speaker == np.roll(talk.speaker, 1)) & (nearby(talk, -1) >= 0)


def _one_act_a_row(talk: HashedTalk) -> np.ndarray:
    short = talk.per_transcript(talk.length - _WORDS_AN_ACT) < 0
    return short & (talk.per_transcript(_goes_on(talk) - _GOING_ON_SHARE) > 0)


def _gap_columns(turns: HashedTalk, marks: bool) -> list[np.ndarray]:
    far_back, back, last, word, after, later = (turns.beside(turns.word, step) for step in range(-3, 3))
    done, left = np.minimum(turns.position, 6), np.minimum(turns.length[turns.unit] - turns.position, 6)
    groups = [[done, left], [far_back], [back], [last], [word], [after], [later], [back, last], [last, word]]
    groups += [[word, after], [after, later], [word, after, later], [last, done], [word, left]]
    if marks:
        mark = turns.beside(turns.mark, -1)
        groups += [[mark, turns.capital], [mark, last], [mark, turns.capital, word], [mark, done], [mark, left]]
        groups += [[mark, word, turns.mark], [mark, last, turns.beside(turns.mark, -2)]]
    return [hash_together(parts, _BITS, kind) for kind, parts in enumerate(groups, 1)]
