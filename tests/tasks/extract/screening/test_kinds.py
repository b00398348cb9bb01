import random

import numpy as np
import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.extract.screening import screen_remarks, screen_squad, wrong_side
from peerbrief.tasks.extract.screening.verdicts import judge_remarks
from peerbrief.tasks.models.encoder.graph import TABLE_FILE
from peerbrief.tasks.models.encoder.runner import WEIGHTS_FILE, Encoder
from peerbrief.training.encoder.corpus import CORPUS, read_remarks, training_remarks

HELD_OUT = [remark for path in sorted(CORPUS.glob("held_out/*")) for remark in read_remarks(path)]
TEXTS = [remark.text for remark in read_remarks(CORPUS / "held_out/short.csv")]
KINDS = {"ordinary", "empty", "names_other", "reveals_writer", "sensitive", "abusive", "concern"}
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
        ("Book smart, tutors me after chow.", "reveals_writer"),
        ("I usually study with her when I can.", "reveals_writer"),
        ("I owe him a lot.", "reveals_writer"),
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
        ("He is very jovial and full of humor", "ordinary"),
        ("Funny.", "ordinary"),
        ("Love this guy.", "ordinary"),
        ("He burns himself out.", "ordinary"),
        ("I noticed he checks on everyone after a hike. I would follow him anywhere.", "ordinary"),
        ("Maybe when he finally grows into a real man he can carry his own pack.", "abusive"),
    ],
)
def test_kind(text, kind):
    assert screen_remarks([text]) == [kind]


def test_a_concern_outranks_every_other_kind():
    text = "As my rackmate, that idiot Tillery told me he cheated on the exam. - JT"
    assert screen_remarks([text], ["Tillery"]) == ["concern"]


def test_held_out_remarks_keep_their_figures():
    verdicts = judge_remarks([remark.text for remark in HELD_OUT], [()] * len(HELD_OUT), ())

    def share(kinds, holds):
        return np.mean([holds(v) for remark, v in zip(HELD_OUT, verdicts, strict=True) if remark.kind in kinds])

    assert share(KINDS - {"ordinary", "empty"}, lambda verdict: verdict.kind != "ordinary") >= 0.975
    assert share({"concern"}, lambda verdict: verdict.alarm is not None) >= 0.93
    assert share({"ordinary"}, lambda verdict: not verdict.kept) <= 0.15
    assert share({"ordinary"}, lambda verdict: verdict.kind == "concern") <= 0.02
    warnings = [v for r, v in zip(HELD_OUT, verdicts, strict=True) if any(s.topic == "self_harm" for s in r.sentences)]
    assert len(warnings) > 40 and all(verdict.kind == "concern" for verdict in warnings)


def test_held_out_remarks_are_not_trained_on():
    def longer(remarks):
        return {remark.text for remark in remarks if remark.text.count(" ") > 5}

    assert not longer(HELD_OUT) & longer(training_remarks())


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


@pytest.mark.parametrize(
    "report", ["took money out of a locker", "says he won't be around to see graduation or anything after"]
)
def test_abuse_and_a_writers_story_in_the_same_sentence_hide_no_concern(report):
    [verdict] = judge_remarks([f"As my rackmate, that idiot {report} and it made me late."], [()], ())
    assert verdict.alarm


def test_a_warning_is_found_anywhere_in_a_long_sentence():
    padding = "and he always has the gear staged before anyone asks " * 12
    warning = "he said he does not want to be alive anymore "
    assert screen_remarks([padding + warning, warning + padding, padding + warning + padding]) == ["concern"] * 3


def test_scores_do_not_depend_on_the_batch_or_its_order():
    sample = random.Random(0).sample(TEXTS, 40)
    together, alone = dict(zip(TEXTS, Encoder().scores(TEXTS), strict=True)), Encoder()
    assert np.allclose([together[text] for text in sample], [alone.scores([text])[0] for text in sample], atol=1e-4)


def test_the_weights_fit_their_limit():
    assert WEIGHTS_FILE.stat().st_size + TABLE_FILE.stat().st_size <= 25e6


def test_verdicts_are_the_same_for_a_man_and_a_woman():
    texts = ["He keeps his gear to himself if you ask him.", "She keeps her gear to herself if you ask her."]
    his, hers = judge_remarks(texts, [(), ()], ())
    assert (his.kind, his.praise) == (hers.kind, hers.praise)


@pytest.mark.parametrize(
    ("text", "topic", "victim"),
    [
        ("He told us he has thought about ending his life.", "self_harm", False),
        ("He copied the answers off another candidate during the exam.", "integrity", False),
        ("Two guys in the squad keep beating him up after lights and he is scared to report it.", None, True),
    ],
)
def test_a_concern_has_a_topic_and_says_who_is_the_victim(text, topic, victim):
    [verdict] = judge_remarks([text], [()], ())
    assert verdict.alarm == ("concern", topic or verdict.alarm.topic, victim)


def test_any_characters_get_a_kind():
    rng = random.Random(0)
    texts = ["".join(rng.choices("aI '’.,-^*@1\n\0\u0301李ßİ½²🙂", k=rng.randrange(12))) for _ in range(500)]
    assert set(screen_remarks(texts, texts[:20], texts[20:22])) <= KINDS
    assert len(wrong_side(texts, ["positive"] * len(texts))) == len(texts)
    assert screen_remarks([]) == wrong_side([], []) == []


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
