import numpy as np
from peerbrief.tasks.models.word_vectors import load_word_vectors


def test_like_meanings_are_near_without_a_shared_word():
    rude, impolite, hikes = load_word_vectors().embed(["rude comments", "insulting remarks", "strong hiker"])
    assert rude @ impolite > rude @ hikes + 0.2


def test_vectors_are_unit_or_zero_and_ignore_the_batch():
    table = load_word_vectors()
    vectors = table.embed(["The squad’s LEADER", "", "李 qqqzz", "the squad leader"])
    assert np.allclose(np.linalg.norm(vectors, axis=1), [1, 0, 0, 1])
    assert np.array_equal(vectors[0], table.embed(["the squad leader"])[0])
    assert table.embed([]).shape == (0, table.dimensions)
