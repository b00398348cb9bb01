"""Telling a meeting transcribed act by act from a debrief, by the shape of the talk and not by its subject."""

from collections.abc import Sequence

import numpy as np

from .labelled import LabelledTalk
from .linear import apply_dense, fit_dense
from .talks import Conversation, make_talk, sentences
from .words import FILLERS


def fit_style(talks: Sequence[LabelledTalk]) -> np.ndarray:
    examples = [(each.talk, each.acts is not None) for each in talks]
    # Length alone, or a row for each sentence, does not make a debrief a meeting.
    for each in [each for each in talks if each.acts is None][::5]:
        by_sentence = [(speaker, sentence) for _, speaker, text in each.talk.rows for sentence in sentences(text)]
        for rows in ([row[1:] for row in each.talk.rows] * 8, by_sentence, by_sentence * 5):
            examples.append((make_talk(None, [(turn, *row) for turn, row in enumerate(rows)]), False))
    return fit_dense(np.array([_shape(talk) for talk, _ in examples]), np.array([truth for _, truth in examples]), 3)


def is_act_by_act(weights: np.ndarray, talk: Conversation) -> bool:
    return bool(apply_dense(weights, _shape(talk)) > 0)


def _shape(talk: Conversation) -> np.ndarray:
    said = talk.utterances
    words = [[word.strip(",.") for word in each.text.lower().split()] for each in said]
    goes_on = sum(one.speaker == two.speaker and one.turn != two.turn for one, two in zip(said, said[1:], strict=False))
    counts = [goes_on, sum(len(line) <= 1 for line in words), sum(not FILLERS.isdisjoint(line) for line in words)]
    # Capped, so that no one sign can outvote the rest.
    shares = np.minimum(np.array(counts) / (len(said) + 10), [0.4, 0.25, 0.2])
    return np.append(shares, np.log(np.clip(len(said), 60, 300)))
