import random

import pytest
from peerbrief.tasks.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Rude to Sgt. Diaz.", "Late too!"],
        ['He yells "Move!"', "then stops"],
        ["Ran 3.5 miles with J. Smith.", "Good... :)"],
        ["1. Fast.", "2. Strong."],
    ],
)
def test_split(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_or_a_missing_space_ends_a_sentence():
    assert split_sentences("fast\nstrong.He is late") == ["fast", "strong.", "He is late"]


def test_nothing_but_spaces_is_lost():
    rng = random.Random(0)
    for _ in range(500):
        text = "".join(rng.choices(["ab", "He", " ", ".", "!", "\n", '"', "Sgt", "…", "1"], k=rng.randrange(14)))
        assert "".join("".join(split_sentences(text)).split()) == "".join(text.split())
