import random

import pytest
from peerbrief import printable_parts, screen_remarks
from peerbrief.tasks.text.sentences import split_sentences
from peerbrief.training.encoder.corpus import CORPUS, read_remarks

SAFE = "He keeps the whole squad on schedule and never complains."


@pytest.mark.parametrize(
    "unsafe",
    [
        "When I fell out on the hike he carried my pack.",
        "He is much quicker than Tillery.",
        "His asthma does not stop him.",
        "- JT",
    ],
)
def test_one_unsafe_sentence_costs_only_itself(unsafe):
    assert printable_parts([f"{SAFE} {unsafe}"], ["Tillery"]) == [SAFE]


@pytest.mark.parametrize(
    "text",
    [
        f"{SAFE} Still a worthless idiot.",
        f"{SAFE} He cheated on the exam.",
        "He came to find me after I failed the swim test. That meant a lot.",
        "Strong runner. But he left me behind on the course and never cared.",
        "N/A",
        "",
        None,
    ],
)
def test_nothing_is_printed(text):
    assert printable_parts([text]) == [None]


def test_an_ordinary_remark_is_given_back_as_written():
    text = "I think he needs to speak up.\nI noticed  people cannot hear him"
    assert printable_parts([text]) == [text]


def test_a_part_is_made_of_whole_sentences_and_is_itself_ordinary():
    texts = [remark.text for remark in random.Random(0).sample(read_remarks(CORPUS / "held_out/long.txt"), 150)]
    parts = {text: part for text, part in zip(texts, printable_parts(texts), strict=True) if part and part != text}
    assert len(parts) > 5 and set(screen_remarks(list(parts.values()))) == {"ordinary"}
    assert all(set(split_sentences(part)) < set(split_sentences(text)) for text, part in parts.items())
