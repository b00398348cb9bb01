import numpy as np
import polars as pl
import pytest
from peerbrief.reports.bank import bin_names
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.rubric import MARINE_TRAITS
from peerbrief.tasks.extract.sentences import METHODS, classify_sentences
from peerbrief.tasks.models.sentences.classifier import WEIGHTS_FILE, word_vectors_checksum
from peerbrief.tasks.models.sentences.examples import THEMES, shipped_examples

UNSEEN = [
    ("This counseling reviews the peer evaluation results from week four.", "opening", "opening"),
    ("You fell out of both hikes and must build stamina.", "endurance-negative", "physical"),
    ("Your harsh, rude tone is pushing peers away.", "tact-negative", "communication"),
    ("SNC is reliable and always on time.", "dependability-positive", "team"),
    ("Your upbeat energy keeps morale high.", "enthusiasm-positive", "attitude"),
    ("You hesitate too long before making a decision.", "decisiveness-negative", "mental"),
    ("You are below the standard and must improve immediately to graduate.", "closing-below", "closing"),
]
TEXTS = [text for text, _, _ in UNSEEN]


@pytest.mark.parametrize("method", METHODS)
def test_each_method_labels_plain_sentences(method):
    found = classify_sentences([*TEXTS, ""], method)
    right = [row[:2] == expected[1:] for row, expected in zip(found.rows(), UNSEEN, strict=False)]
    assert sum(right) >= (7 if method == "default" else 5)
    assert found["confidence"].is_between(0, 1).all() and found["confidence"][-1] == 0


def test_a_label_does_not_depend_on_the_batch():
    assert classify_sentences(TEXTS)[2].equals(classify_sentences([TEXTS[2]]))
    assert classify_sentences([]).columns == ["label", "theme", "confidence"]


def test_another_schools_traits_are_learnt_from_its_remarks(monkeypatch):
    monkeypatch.setattr("peerbrief.tasks.extract.sentences.shipped_examples", lambda: shipped_examples()[::10])
    texts = {
        "hygiene": "Washes hands and wears gloves on ward",
        "charting": "Patient notes are complete and legible on ward",
    }
    remarks = pl.DataFrame(
        {"trait": trait, "side": "positive", "text": f"{text} {ward}."}
        for trait, text in texts.items()
        for ward in range(20)
    )
    sentences = ["The student washes hands and wears gloves.", "You need to improve your charting."]
    found = classify_sentences(sentences, remarks=remarks, traits=list(texts))
    assert found.select("label", "theme").rows() == [("hygiene-positive", None), ("charting-negative", None)]


def test_wrong_usage_is_explained():
    with pytest.raises(InputError, match="naive_bayes"):
        classify_sentences(TEXTS, "bayes")
    with pytest.raises(InputError, match="list"):
        classify_sentences("One sentence.")


def test_the_corpus_has_the_32_labels_and_7_themes():
    assert {example.label for example in shipped_examples()} == set(bin_names(MARINE_TRAITS)) == set(THEMES)
    assert len(set(THEMES.values())) == 7


def test_the_weights_were_trained_with_the_shipped_word_vectors():
    with np.load(WEIGHTS_FILE) as arrays:
        assert arrays["word_vectors"] == word_vectors_checksum(), "python -m peerbrief.training sentences"


def test_a_long_list_is_labelled_as_its_sentences_are_alone():
    assert classify_sentences(TEXTS * 150).equals(pl.concat([classify_sentences(TEXTS)] * 150))
