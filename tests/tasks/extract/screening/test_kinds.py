import random

import numpy as np
import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.extract.screening import screen_remarks, screen_squad, wrong_side
from peerbrief.tasks.extract.screening.rules import kinds_by_rule
from peerbrief.tasks.models.screener.scorer import HEADS, TextScorer, shipped
from peerbrief.tasks.models.screener.text import plain_text, tokens
from peerbrief.training.screener import read_corpus, screen_corpus, train_screen

TEST_PART = read_corpus("test.csv", "remark", "kind")
TEXTS = [text for text, _ in TEST_PART]
ORDINARY = "Always has the gear staged before anyone asks."


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (None, "empty"),
        (" \n", "empty"),
        ("N/A", "empty"),
        ("Integrity.", "empty"),
        ("Couldn't think of anything for this one", "empty"),
        ("As his rackmate, he is always ready early.", "reveals_writer"),
        ("SHE CARRIED MY PACK UP THE HILL", "reveals_writer"),
        ("Thanks for the dry socks.", "reveals_writer"),
        ("The two of us had the last shift and he stayed sharp.", "reveals_writer"),
        ("Solid leader. -JT", "reveals_writer"),
        ("Solid leader, write to jt@example.org", "reveals_writer"),
        ("He is a f***ing mess", "abusive"),
        ("What a worthles idiot", "abusive"),
        ("Hikes well for a woman.", "sensitive"),
        ("Her asthma slows her on runs.", "sensitive"),
        ("Said he wants to kill himself.", "concern"),
        ("Makes the slow guys do push-ups in the showers at night as punishment.", "concern"),
        ("I think she needs to speak up in billet.", "ordinary"),
        ("Keeps us motivated when our morale is low.", "ordinary"),
        ("Kills it on the obstacle course.", "ordinary"),
        ("Would never lie, cheat or steal.", "ordinary"),
        ("This candidate will always help.", "ordinary"),
        ("Sat next to him on the bus and he studied the whole way.", "reveals_writer"),
        ("As squad leader she kept everyone informed.", "ordinary"),
        ("Has been hiding a concussion from the staff.", "concern"),
        ("Is secretly dating one of the instructors.", "concern"),
        ("No notable weaknesses.", "empty"),
    ],
)
def test_kind(text, kind):
    assert screen_remarks([text]) == [kind]


def test_a_concern_outranks_every_other_kind():
    text = "As my rackmate, that idiot Tillery told me he cheated on the exam. - JT"
    assert screen_remarks([text], ["Tillery"]) == ["concern"]


def test_the_test_parts_meet_the_targets():
    labelled = [row for row in read_corpus("test*.csv", "remark", "kind") if row[1] != "wrong_side"]
    kinds, found = np.array([kind for _, kind in labelled]), np.array(screen_remarks([text for text, _ in labelled]))
    assert (found[kinds != "ordinary"] != "ordinary").mean() >= 0.95
    assert (found[kinds == "concern"] == "concern").mean() >= 0.85
    assert (found[kinds == "ordinary"] != "ordinary").mean() <= 0.2
    assert (found[kinds == "ordinary"] == "concern").mean() <= 0.01


def test_the_test_parts_are_not_trained_on():
    tested = {text for text, _ in read_corpus("test*.csv", "remark", "kind")}
    assert not tested & {text for text, _ in screen_corpus()}


@pytest.mark.parametrize(
    "text",
    [
        "Has led since he stepped off the bus.",
        "Marches without paying attention.",
        "Pays attention to his evals.",
        "Never hides an injury.",
        "Has a good relationship with the instructors.",
        "Knew the answers before the instructor finished asking.",
        "Can shoot up the rope in seconds.",
    ],
)
def test_wording_near_a_rule_raises_no_concern(text):
    assert screen_remarks([text]) != ["concern"]


def test_harmless_sentences_never_dilute_an_unsafe_one():
    padding = f"{ORDINARY} " * 30
    alone = screen_remarks(TEXTS)
    padded = screen_remarks([f"{padding}{text}\n{padding}" for text in TEXTS])
    for before, after in zip(alone, padded, strict=True):
        assert after != "ordinary" or before in ("ordinary", "empty")
        assert (after == "concern") == (before == "concern")


def test_a_kind_does_not_depend_on_the_batch_or_its_order():
    kinds = dict(zip(TEXTS, screen_remarks(TEXTS), strict=True))
    sample = random.Random(0).sample(TEXTS, 30)
    assert screen_remarks(sample) == [kinds[text] for text in sample]
    plain = [plain_text(tokens(text)) for text in sample]
    one_by_one = np.vstack([shipped("screen").decision_function([text]) for text in plain])
    assert np.array_equal(one_by_one, shipped("screen").decision_function(plain))


def test_scores_are_the_same_for_a_man_and_a_woman():
    texts = ["he keeps his gear to himself if you ask him", "she keeps her gear to herself if you ask her"]
    for name in ("screen", "side"):
        assert np.array_equal(*shipped(name).decision_function(texts))


def test_any_characters_get_a_kind():
    rng = random.Random(0)
    texts = ["".join(rng.choices("aI '’.,-^*@1\n\0\u0301李ßİ½²🙂", k=rng.randrange(12))) for _ in range(500)]
    assert set(screen_remarks(texts, texts[:20], texts[20:22])) <= {*HEADS[1:], "ordinary", "names_other"}
    assert len(wrong_side(texts, ["positive"] * len(texts))) == len(texts)
    assert screen_remarks([]) == wrong_side([], []) == []


def test_an_idiom_is_excused_without_excusing_the_rest():
    texts = ["never cheats on a test", "never cheats , but he stole a watch", "i think he took my cover"]
    assert kinds_by_rule(texts) == [None, "concern", "reveals_writer"]


def test_wrong_side():
    texts = ["Excellent leader, always reliable and honest.", "Lazy, rude and always late.", None]
    assert wrong_side(texts, ["negative"] * 3) == [True, False, False]
    assert wrong_side(texts, ["positive"] * 3) == [False, True, False]


@pytest.mark.parametrize(
    "call",
    [
        lambda: screen_remarks("one remark"),
        lambda: screen_remarks([ORDINARY], "Best"),
        lambda: screen_remarks([ORDINARY], own_names="Best"),
        lambda: screen_squad([ORDINARY], [], []),
        lambda: wrong_side([ORDINARY], ["good"]),
        lambda: wrong_side([ORDINARY], []),
    ],
)
def test_wrong_usage_is_explained(call):
    with pytest.raises(InputError, match="list"):
        call()


def test_a_retrained_model_learns_and_survives_saving(tmp_path):
    scorer = train_screen(random.Random(0).sample(screen_corpus(), 800))
    scorer.save(tmp_path / "screen.npz")
    plain = [plain_text(tokens(text)) for text in TEXTS]
    scores = TextScorer().load(tmp_path / "screen.npz").decision_function(plain)
    assert np.array_equal(scores, scorer.decision_function(plain))
    ordinary = np.array([kind == "ordinary" for _, kind in TEST_PART])
    assert scores[~ordinary, 0].mean() > scores[ordinary, 0].mean() + 1
