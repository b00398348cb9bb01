import random

import numpy as np
import polars as pl
import pytest
from peerbrief import TurnTagger
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.models.tagger import fitting as tagger_training
from peerbrief.tasks.models.tagger import segments as tagger_segments
from peerbrief.tasks.models.tagger import turn_tagger as tagger_module
from peerbrief.tasks.train.tagger_agreement import c_value, evaluate_tagger, kappa, union_tags
from peerbrief.training.tagger.orders import with_orders
from polars.testing import assert_frame_equal
from sklearn.metrics import cohen_kappa_score

METHODS = ["default", "lsa", "lsa+"]
THINGS = ["map", "radio", "compass", "truck", "rope", "tent", "stove", "litter"]
SAYINGS = {
    "ask": "Where on earth did you leave the {}?",
    "order": "Go and fetch a {} for me right now.",
    "report": "Our {} broke in two late last night.",
}


def talk(*texts, name="t", **columns):
    turns = range(len(texts))
    speakers = ["AB"[turn % 2] for turn in turns]
    return pl.DataFrame({"transcript_id": name, "turn": turns, "speaker": speakers, "text": texts, **columns})


def drills(seed, transcripts=4, turns=30):
    rng = random.Random(seed)
    rows = [
        (f"{seed}-{name}", turn, rng.choice("AB"), SAYINGS[tag].format(rng.choice(THINGS)), [tag])
        for name in range(transcripts)
        for turn, tag in enumerate(rng.choices(list(SAYINGS), k=turns))
    ]
    return pl.DataFrame(rows, ["transcript_id", "turn", "speaker", "text", "tags"], orient="row")


def plain(turns):
    return turns.with_columns(pl.col("text").str.to_lowercase().str.replace_all(r"[^\w\s]", ""))


def tags_of(tagger, turns):
    return tagger.predict(turns)["tags"].to_list()


@pytest.mark.parametrize("style", [lambda turns: turns, plain])
def test_the_shipped_tagger_knows_plain_cases(style):
    cases = {
        "The second squad has four radios and they are all in the truck.": "factual",
        "Mm-hmm.": "acknowledgement",
        "What do you think about the route?": "uncertainty",
        "I think that's a good idea.": "response",
        "Maybe we should put the heavy packs at the front.": "planning",
        "Thank you very much.": "nontask",
    }
    assert [tags[0] for tags in tags_of(TurnTagger.default(), style(talk(*cases)))] == list(cases.values())


@pytest.mark.parametrize("style", [lambda turns: turns, plain])
def test_a_long_turn_gets_the_tag_of_each_part(style):
    turns = talk(
        "The bridge was out and the river was about two metres deep. So maybe we should take the north road next "
        "time. What do you think about that?",
        "Yeah, I agree.",
    )
    assert {"factual", "planning", "uncertainty"} <= set(tags_of(TurnTagger.default(), style(turns))[0])


@pytest.mark.parametrize("style", [lambda turns: turns, plain])
def test_the_shipped_tagger_hears_an_order(style):
    turns = talk("We ran out of water at noon.", "Moreno, I need you to refill the cans before dinner.", "Will do.")
    assert tags_of(TurnTagger.default(), style(turns))[1][0] == "action"


@pytest.mark.parametrize("method", METHODS)
def test_learns_a_units_own_tags_and_skips_untagged_turns(method):
    written = pl.when(pl.col("turn") % 3 > 0).then(pl.col("tags").list.join("|")).otherwise(pl.lit(" "))
    tagger = TurnTagger(method).fit(drills(0).with_columns(tags=written))
    assert tagger.tags_ == sorted(SAYINGS)
    assert tags_of(tagger, drills(1)) == drills(1)["tags"].to_list()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("written", ["report; urgent", "report|urgent", '["report", "urgent"]'])
def test_learns_several_tags_a_turn(method, written):
    turns = drills(0).with_columns(pl.col("tags").list.first().replace("report", written))
    assert set(tags_of(TurnTagger(method).fit(turns), talk("Our rope broke in two late last night."))[0]) == {
        "report",
        "urgent",
    }


def test_training_afresh_learns_tags_and_cuts_and_survives_saving(monkeypatch, tmp_path):
    monkeypatch.setattr(tagger_module, "_ENOUGH_TO_START_AFRESH", 500)
    monkeypatch.setattr(tagger_segments, "_ENOUGH_JOINS", 100)
    monkeypatch.setattr(tagger_training, "_PERCEPTRONS", 1)
    monkeypatch.setattr(tagger_training, "_ROUNDS", 10)
    tagger = TurnTagger().fit(drills(0, turns=300))
    tagger.save(tmp_path / "own.npz")
    loaded = TurnTagger.load(tmp_path / "own.npz")
    assert_frame_equal(loaded.predict(drills(1)), tagger.predict(drills(1)))
    assert tags_of(loaded, plain(drills(1))) == drills(1)["tags"].to_list()
    assert set(
        tags_of(loaded, talk("our tent broke in two late last night go and fetch a rope for me right now"))[0]
    ) == {"report", "order"}


def test_a_small_tagger_survives_saving_and_holds_no_text(tmp_path):
    tagger = TurnTagger().fit(drills(0))
    tagger.save(tmp_path / "own")
    assert_frame_equal(TurnTagger.load(tmp_path / "own").predict(drills(1)), tagger.predict(drills(1)))
    with np.load(tmp_path / "own") as arrays:
        assert [name for name in arrays if arrays[name].dtype.kind not in "iuf"] == ["tags"]


@pytest.mark.parametrize("method", METHODS)
def test_row_order_ids_labels_and_the_rest_of_the_batch_change_nothing(method):
    turns = drills(1).with_columns(pl.col("text").str.replace("the|Our", "that old"))
    expected = TurnTagger(method).fit(drills(0)).predict(turns)
    renamed = drills(0).with_columns(pl.col("transcript_id").str.reverse().replace("0-0", "z"))
    tagger = TurnTagger(method).fit(renamed.sample(fraction=1, shuffle=True, seed=1))
    order = random.Random(0).sample(range(len(turns)), len(turns)) + [3, 3]
    assert_frame_equal(tagger.predict(turns[order].with_columns(tags=pl.lit("ask"))), expected[order], abs_tol=2e-4)
    assert_frame_equal(tagger.predict(turns.tail(30).drop("tags")), expected.tail(30), abs_tol=2e-4)


def test_batches_of_the_shipped_tagger_join_up(monkeypatch):
    turns = pl.concat([drills(1), plain(drills(2))])
    expected = TurnTagger.default().predict(turns)
    monkeypatch.setattr(tagger_module, "_TURNS_A_BATCH", 7)
    assert_frame_equal(TurnTagger.default().predict(turns), expected)


@pytest.mark.parametrize("method", METHODS)
def test_wordless_turns_are_unsure_and_no_turns_give_no_rows(method):
    tagger = TurnTagger(method).fit(drills(0))
    predicted = tagger.predict(talk("", None, "…", start_s=None, end_s=None).drop("speaker"))
    assert predicted.select(pl.col("tags").list.len() > 0, "certainty", "unsure").rows() == [(True, 0, True)] * 3
    assert tagger.predict(drills(0).clear()).schema == tagger.predict(drills(0)).schema


def test_times_count_only_where_people_overlap():
    turns = drills(1)
    captions = turns.with_columns(start_s=pl.col("turn") * 2.0, end_s=pl.col("turn") * 2.0 + 2)
    tagger = TurnTagger.default()
    assert_frame_equal(tagger.predict(captions), tagger.predict(turns))
    assert not tagger.predict(captions.with_columns(pl.col("end_s") + 1)).equals(tagger.predict(turns))


def test_lsa_sums_cosines_and_falls_back_on_the_likeliest_tag():
    known = talk("red", "red", "red", "red", "red", "blue", tags=["a", "a", "a", "b", "b", "c"])
    for cutoff, expected in [(0.3, ["a", "b"]), (0.5, ["a"]), (0.9, ["a"])]:
        predicted = TurnTagger("lsa", cutoff=cutoff).fit(known).predict(talk("red"))
        assert predicted["tags"].to_list() == [expected]
        assert predicted["certainty"][0] == pytest.approx(5 / 6, abs=1e-4)


def test_lsa_takes_neighbours_by_count_or_by_threshold():
    known = talk("red", "red fox", "red fox", "red fox", "blue", tags=["a", "b", "b", "b", "c"])
    options = [{"neighbours": 1}, {"threshold": 0.9}, {"threshold": 0.2}]
    assert [tags_of(TurnTagger("lsa", **each).fit(known), talk("red"))[0] for each in options] == [["a"], ["a"], ["b"]]


def test_background_documents_teach_lsa_new_words():
    known = talk("truck", "truck", "radio", tags=["move", "move", "signal"])
    tagger = TurnTagger("lsa", dimensions=2).fit(known, background=["radio antenna"] * 3 + ["truck wheel"] * 3)
    assert tags_of(tagger, talk("antenna")) == [["signal"]]
    assert TurnTagger("lsa").fit(known).predict(talk("antenna"))["unsure"][0]


def test_lsa_plus_reads_question_marks_within_a_transcript():
    known = talk(*["ready"] * 6, tags=["F", "F", "F", "R", "R", "U"])
    turns = pl.concat([talk("ready?", "ready", "ready", "ready?"), talk("ready", name="u")])
    assert [tags[0] for tags in tags_of(TurnTagger("lsa+").fit(known), turns)] == ["U", "R", "F", "U", "F"]
    assert [tags[0] for tags in tags_of(TurnTagger("lsa").fit(known), turns)] == ["F"] * 5


def test_several_taggers_tags_are_united():
    one, other = talk("red", "blue", tags=["a", None]), talk("red", "blue", tags=["b|a", "c"])
    assert union_tags(one, other)["tags"].to_list() == [["a", "b"], ["c"]]
    assert tags_of(TurnTagger("lsa").fit(pl.concat([one, other])), talk("red")) == [["a", "b"]]


def test_composed_orders_use_the_shipped_tags_and_leave_no_gap_unfilled():
    composed = with_orders(talk("Hello.", tags="nontask"))
    assert {tag for tags in composed["tags"] for tag in tags} == set(TurnTagger.default().tags_) - {"filler"}
    assert not composed["text"].str.contains(r"[{}|]| [ .,?]").any()


def test_agreement_measures():
    assert c_value([["a", "b"], ["a"], ["c"]], [["b", "c"], ["a"], ["a"]]) == pytest.approx((1 / 3 + 1) / 3)
    assert kappa([["a", "b"], ["c"]], [["b", "a"], ["c"]]) == 1
    rng = random.Random(0)
    for _ in range(10):
        one, other = rng.choices(["aa", "b", "c"], k=40), rng.choices(["aa", "b", "d"], k=40)
        assert kappa(one, other) == pytest.approx(cohen_kappa_score(one, other))


def test_evaluation_holds_transcripts_out():
    assert evaluate_tagger(drills(0), TurnTagger("lsa")).row(0) == (120, 1, 1)
    private = pl.concat([talk(name, name, name=name, tags=[name, name]) for name in THINGS])
    assert evaluate_tagger(private, TurnTagger("lsa"), folds=8)["c_value"][0] == 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TurnTagger("bert"), "no tagging method"),
        (lambda: TurnTagger().predict(talk("hi")), "not trained"),
        (lambda: TurnTagger().fit(talk("hi")), "no column tags"),
        (lambda: TurnTagger().fit(talk("hi", tags=None)), "No turn has a tag"),
        (lambda: TurnTagger("lsa").fit(talk("", tags="a")), "no words"),
        (lambda: TurnTagger.default().predict(talk("a", "b", turn=[0, None])), "Row 2"),
        (lambda: evaluate_tagger(talk("hi", tags="a")), "two tagged transcripts"),
        (lambda: kappa([["a"]], []), "same turns"),
    ],
)
def test_wrong_usage_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()
