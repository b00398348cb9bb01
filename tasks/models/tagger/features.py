"""What the default tagger sees of a unit: its hashed wording, and then its place among its neighbours."""

import numpy as np
from scipy import sparse

from ..hashing import hash_together
from .words import COMMA, QUESTION, STOP, HashedTalk, pick

# Saved weights fit these features only: after any change here, train the tagger again.
WORDING_BITS = 18


def nearby(talk: HashedTalk, step: int) -> np.ndarray:
    """The unit so many places on in the transcript, or -1."""
    places = np.arange(len(talk)) + step
    inside = (places >= 0) & (places < len(talk))
    return np.where(inside & (talk.transcript.take(places, mode="clip") == talk.transcript), places, -1)


def same_speaker(talk: HashedTalk, step: int) -> np.ndarray:
    """The speaker's own next (1) or previous (-1) unit, or -1."""
    order = np.argsort(talk.speaker, kind="stable")[::step]
    found = np.full(len(talk), -1)
    found[order[:-1]] = np.where(talk.speaker[order[:-1]] == talk.speaker[order[1:]], order[1:], -1)
    return found


def other_speaker(talk: HashedTalk, step: int, words: int = 0) -> np.ndarray:
    """The next (1) or previous (-1) unit by someone else that has so many words, within twelve; or -1."""
    found = np.full(len(talk), -1)
    for distance in range(12, 0, -1):
        other = nearby(talk, step * distance)
        found = np.where(
            (other >= 0) & (talk.speaker[other] != talk.speaker) & (talk.length[other] >= words), other, found
        )
    return found


def wording_features(talk: HashedTalk, marks: bool) -> sparse.csr_array:
    """N-grams, openings and endings, and the neighbours' words. Case and punctuation count only with `marks`."""
    word = talk.written if marks else talk.word
    after, later = talk.beside(word, 1), talk.beside(word, 2)
    of_words = [[word], [word, after], [word, after, later], [word, later], [talk.ending], [word, talk.position < 4]]
    one, two, three, last = (talk.at(word, position) for position in (0, 1, 2, -1))
    size = np.ceil(2 * np.log2(np.minimum(talk.length, 40) + 1))
    own_before, own_after, heard = same_speaker(talk, -1), same_speaker(talk, 1), other_speaker(talk, -1, 3)
    goes_on, went_on = own_after == nearby(talk, 1), own_before == nearby(talk, -1)
    of_units = [[one], [one, two], [one, two, three], [last], [talk.at(word, -2), last], [size], [one, size]]
    of_units += [[one, last], [one, went_on], [last, goes_on], [size, went_on, goes_on]]
    of_units += [[pick(one, own_after)], [pick(last, own_before)], [pick(one, own_before)], [pick(one, heard)]]
    if marks:
        closing, capital = talk.at(talk.mark, -1), talk.at(talk.capital, 0)
        of_words.append([word, talk.mark])
        of_units += [[closing, capital], [one, capital, closing], [last, closing], [size, closing]]
    groups = [(talk.unit, parts, 0.6 / np.maximum(talk.length, 1)[talk.unit] ** 0.25) for parts in of_words]
    groups += [(np.arange(len(talk)), parts, np.full(len(talk), 0.5)) for parts in of_units]
    rows = np.concatenate([rows for rows, _, _ in groups], dtype=np.int32)
    columns = np.concatenate([hash_together(parts, WORDING_BITS, kind) for kind, (_, parts, _) in enumerate(groups, 1)])
    values = np.concatenate([values for _, _, values in groups], dtype=np.float32)
    return sparse.csr_array((values, (rows, columns)), shape=(len(talk), 2**WORDING_BITS))


def context_features(talk: HashedTalk, scores: np.ndarray) -> np.ndarray:
    """A unit's wording scores beside its neighbours', with who spoke, how much and, where known, when.

    The constants only bring each column to about the same scale.
    """
    closing = talk.at(talk.mark, -1)
    timed = ~np.isnan(talk.start)
    own = np.column_stack(
        [
            np.clip(scores + 0.8, 0, 2),
            np.log1p(np.minimum(talk.length, 60)) / 2,
            closing == QUESTION,
            *[(closing == mark) & talk.punctuated for mark in (COMMA, STOP)],
            talk.at(talk.capital, 0) * talk.punctuated,
            _seconds(talk.end - talk.start),
        ]
    ).astype(np.float32)
    pace = _seconds(3 * (talk.end - talk.start) / np.maximum(talk.length, 1))
    asks = talk.per_transcript(closing == QUESTION) > 0
    columns = [own, np.clip(scores, -3, 3), talk.length == 1, talk.punctuated, asks, timed, pace]
    neighbours = [nearby(talk, step) for step in (-2, -1, 1, 2)]
    neighbours += [same_speaker(talk, -1), same_speaker(talk, 1)]
    neighbours += [other_speaker(talk, -1), other_speaker(talk, -1, 4), other_speaker(talk, 1, 4)]
    here = np.arange(len(talk))
    edges = [np.searchsorted(talk.transcript, talk.transcript, side) for side in ("left", "right")]
    columns += [np.exp(-abs(here - edge) / 20) for edge in edges]
    holds_floor = np.bincount(talk.speaker, talk.length)[talk.speaker] / np.maximum(talk.per_transcript(talk.length), 1)
    columns.append(2 * holds_floor)
    for other in neighbours:
        found = other >= 0
        gap = np.where(other < here, talk.start - talk.end[other], talk.start[other] - talk.end)
        columns += [pick(own, other), found * (talk.speaker[other] == talk.speaker), found * _seconds(gap)]
        columns += [found / np.maximum(abs(other - here), 1), found * _shared_words(talk, other)]
    for side in (-1, 1):
        mine, others = np.zeros_like(own), np.zeros_like(own)
        for distance in range(1, 9):
            other = nearby(talk, side * distance)
            theirs, same = pick(own, other) * 0.8**distance / 2, (talk.speaker[other] == talk.speaker)[:, None]
            mine += theirs * same
            others += theirs * ~same
        columns += [mine, others]
    return np.column_stack([column.astype(np.float32) for column in columns])


def _shared_words(talk: HashedTalk, other: np.ndarray) -> np.ndarray:
    """The share of each unit's words that the other unit has too, by a 512-bit sketch of its words."""
    slot = talk.word % 512
    has = np.zeros((len(talk), 512), bool)
    has[talk.unit, slot] = True
    return talk.per_unit(has[other[talk.unit], slot]) / np.maximum(talk.length, 1)


def _seconds(span: np.ndarray) -> np.ndarray:
    return np.arcsinh(2 * np.clip(np.nan_to_num(span), -30, 30)) / 2
