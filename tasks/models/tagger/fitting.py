"""Training the default tagger. Every turn is seen with and without its punctuation, and with and without its times."""

import numpy as np
from scipy import sparse
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from .features import WORDING_BITS, context_features, wording_features
from .segments import Segmenter
from .stack import WORDING_STEP, Stack
from .word_meanings import WordMeanings
from .words import HashedTalk

_FOLDS = 5
_TURNS_A_BLOCK = 200
_PERCEPTRONS = 4
_HIDDEN = (128, 64)
_ROUNDS = 56
# Punctuated and timed, punctuated, plain and timed, plain
_VIEW_SHARES = (0.4, 0.2, 0.2, 0.2)


def train_stack(talk: HashedTalk, has_tag: np.ndarray) -> Stack:
    tagged = has_tag.any(axis=1)
    (plain_weights, plain), (marked_weights, marked) = (_wording(talk, has_tag, marks) for marks in (False, True))
    # Typed chat often has question marks and nothing else.
    bare = talk.unpunctuated(keep_questions=talk.transcript % 4 == 0)
    views = np.array(
        [
            context_features(view, scores)[tagged].astype(np.float16)
            for written, scores in [(talk, np.where(talk.punctuated[:, None], marked, plain)), (bare, plain)]
            for view in (written, written.untimed())
        ]
    )
    vocabulary = WordMeanings.learn(talk)
    meanings = vocabulary.features(talk)[tagged]
    perceptrons = [_perceptron(views, meanings, has_tag[tagged], seed) for seed in range(_PERCEPTRONS)]
    wording = np.rint(np.array([plain_weights, marked_weights]) / WORDING_STEP).clip(-127, 127).astype(np.int8)
    layers = [np.array(layer, np.float16) for layer in zip(*perceptrons, strict=True)]
    return Stack(wording, vocabulary, layers, Segmenter.learn(talk))


def _wording(talk: HashedTalk, has_tag: np.ndarray, marks: bool) -> tuple[np.ndarray, np.ndarray]:
    """The folds' mean weights, and each turn's scores by the fold that left it out: as fallible as new turns' are."""
    features = sparse.csr_array(wording_features(talk, marks), dtype=float)
    tagged = has_tag.any(axis=1)
    fold = np.cumsum(tagged) // _TURNS_A_BLOCK % _FOLDS
    scores, weights = np.zeros(has_tag.shape), np.zeros((_FOLDS, 2**WORDING_BITS, has_tag.shape[1]), np.float32)
    model = LinearSVC(C=0.05, dual=True, tol=0.3, fit_intercept=False, random_state=0)  # pyright: ignore[reportArgumentType]
    for held in range(_FOLDS):
        rows = (fold != held) & tagged
        known = features[rows]
        for tag, present in enumerate(has_tag[rows].T):
            if present.any() and not present.all():
                weights[held, :, tag] = model.fit(known, present).coef_[0]
        scores[fold == held] = features[fold == held] @ weights[held]
    return weights.mean(axis=0), scores


def _perceptron(views: np.ndarray, meanings: np.ndarray, has_tag: np.ndarray, seed: int) -> list[np.ndarray]:
    """Its layers, averaged over the later half of training, which steadies them."""
    random = np.random.RandomState(seed)
    model = MLPClassifier(_HIDDEN, alpha=0.1, batch_size=256, shuffle=False, random_state=random)  # pyright: ignore[reportArgumentType]
    centre = np.concatenate([views.mean(axis=(0, 1), dtype=np.float32), meanings.mean(axis=0)])
    snapshots = []
    for _ in range(_ROUNDS):
        rows = random.permutation(len(has_tag))[: max(len(has_tag) // 4, 8192)]
        view = random.choice(len(views), len(rows), p=_VIEW_SHARES)
        features = np.hstack([views[view, rows], meanings[rows]]) - centre
        model.partial_fit(features, has_tag[rows], classes=range(has_tag.shape[1]))
        snapshots.append([np.vstack(layer) for layer in zip(model.coefs_, model.intercepts_, strict=True)])
    layers = [np.mean(layer, axis=0) for layer in zip(*snapshots[_ROUNDS // 2 :], strict=True)]
    layers[0][-1] -= centre @ layers[0][:-1]
    return layers
