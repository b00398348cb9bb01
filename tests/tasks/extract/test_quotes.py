import random

import polars as pl
import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.results import Quotes, Themes, TopTraits
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import PreparedRemarks
from peerbrief.tasks.extract.quotes import extract_quotes, pick_quotes
from peerbrief.tasks.extract.quotes.room import fit_quotes

LATE = ["Late to formation most mornings.", "Always shows up late for formation.", "Last one to formation, and late."]
GEAR = ["Loses his gear in the field.", "Forgets gear and equipment.", "His gear goes missing."]
WATCH = ["Falls asleep on firewatch.", "Was caught sleeping during firewatch."]
REMARKS = LATE + GEAR + WATCH
METHODS = [("coverage", "none"), ("thesis", "none"), ("thesis", "per_ngram"), ("thesis", "mean_length")]


def remark(text, candidate="1", trait="dependability", **columns):
    return {
        "candidate_id": candidate, "side": "negative", "trait": trait, "text": text, "printed": text,
        "remark_id": f"{candidate}/{trait}/{text}", "kind": "ordinary", "wrong_side": False,
    } | columns  # fmt: skip


def quotes(remarks, traits=("dependability",), themes=(), **text):
    top = TopTraits.of(
        {"candidate_id": "1", "side": "negative", "trait": trait, "position": at, "raters": 2}
        for at, trait in enumerate(traits, 1)
    )
    return Quotes.check(extract_quotes(PreparedRemarks.of(remarks), top, Themes.of(themes), Settings(text=text)))


def test_each_common_point_gets_one_quote():
    picked = {REMARKS[at] for at in pick_quotes(REMARKS)}
    assert [len(picked & set(point)) for point in (LATE, GEAR, WATCH)] == [1, 1, 1]


def test_what_many_said_in_the_same_words_comes_first():
    remarks = REMARKS + ["Skips weapons cleaning."] * 6
    assert remarks[pick_quotes(remarks)[0]] == "Skips weapons cleaning."


def test_a_very_long_remark_is_quoted_only_for_want_of_others():
    essay = " ".join(REMARKS * 10)
    assert 0 not in pick_quotes([essay, *REMARKS])
    assert pick_quotes([essay]) == [0]


def test_the_thesis_picks_by_frequency_then_by_rarity_for_the_candidate_then_for_the_squad():
    remarks = ["late slow", "late tired", "late slow again", "rude loud", "messy rack"]
    picked = [remarks[at] for at in pick_quotes(remarks, ["late tired"] * 5, method="thesis")]
    assert picked == ["late slow again", "rude loud", "messy rack"]


def test_the_thesis_weightings_allow_for_length():
    remarks = ["late", "late rude loud", "late slow tired messy lost weak"]
    firsts = [pick_quotes(remarks, k=1, method="thesis", weighting=weighting)[0] for _, weighting in METHODS[1:]]
    assert firsts == [2, 0, 1]


@pytest.mark.parametrize(("method", "weighting"), METHODS)
def test_blanks_and_repeats_are_not_picked(method, weighting):
    remarks = ["", None, "Always late.", "He is ALWAYS late", "Always late.", "Never late."]
    picks = pick_quotes(remarks, k=5, method=method, weighting=weighting)
    assert len(picks) == 2 and 5 in picks
    assert pick_quotes([], method=method) == pick_quotes(remarks, k=0, method=method) == []
    assert sorted(pick_quotes(["he is", "..."], method=method)) == [0, 1]


@pytest.mark.parametrize(("method", "weighting"), METHODS)
def test_row_order_changes_nothing_and_the_pipeline_agrees_with_the_call(method, weighting):
    rng = random.Random(0)
    words = " ".join(REMARKS).replace(".", "").lower().split()
    for _ in range(15):
        own, others = ([" ".join(rng.sample(words, rng.randint(6, 8))) for _ in range(9)] for _ in range(2))
        rows = [remark(text) for text in own] + [remark(text, "2") for text in others]
        found = quotes(rows, quotes=method, quote_weighting=weighting)
        assert found.equals(quotes(rng.sample(rows, len(rows)), quotes=method, quote_weighting=weighting))
        rng.shuffle(own)
        assert found["text"].to_list() == [own[at] for at in pick_quotes(own, others, 3, method, weighting)]


def test_only_ordinary_remarks_on_the_right_side_are_quoted_or_counted():
    found = quotes([remark(LATE[0]), remark(LATE[1], kind="abusive", printed=""), remark(GEAR[0], wrong_side=True)])
    assert found.select("text", "covers").rows() == [(LATE[0], [remark(LATE[0])["remark_id"]])]


def test_a_text_is_printed_once_on_a_form():
    rows = [
        remark(LATE[0]),
        remark("He is late to formation most mornings.", trait="tact"),
        remark(GEAR[0], trait="tact"),
    ]
    found = quotes(rows, ("dependability", "tact", "courage"))
    assert found.select("trait", "text").rows() == [("dependability", LATE[0]), ("tact", GEAR[0])]


def test_a_quote_records_the_remarks_it_speaks_for():
    row = quotes(map(remark, REMARKS)).filter(pl.col("text").is_in(LATE)).row(0, named=True)
    assert row["covers"] == sorted(remark(text)["remark_id"] for text in LATE)
    assert "3 of the 8" in row["reason"]


def theme(texts, position=1):
    shown_in = [remark(text)["remark_id"] for text in texts]
    return {"candidate_id": "1", "side": "negative", "position": position, "raters": 2, "shown_in": shown_in}


def test_each_theme_is_shown_first_by_its_best_remark():
    found = quotes(map(remark, REMARKS), themes=[theme(WATCH[::-1]), theme(GEAR[::-1], 2), theme(GEAR[2:], 3)])
    assert found["text"][:2].to_list() == [WATCH[1], GEAR[2]] and found["text"][2] in LATE


def test_a_slight_remark_is_quoted_only_for_want_of_a_fuller_one():
    slight = [remark(text) for text in ("PT.", "Solid.", "Smart I guess.", "He is just okay.")]
    assert quotes([*slight, remark(LATE[0])])["text"].to_list() == [LATE[0]]
    assert quotes(slight).height


def test_long_quotes_make_way_but_each_trait_keeps_one_and_themes_come_first():
    long = [" ".join([text] * 7) for text in REMARKS]
    traits = ("dependability", "tact", "courage")
    rows = [remark(text, trait=trait) for text, trait in zip(long, [traits[0]] * 4 + [*traits[1:]] * 2, strict=True)]
    found = quotes(rows, traits, [theme(long[:1]), theme(long[3:4], 2)])
    fitted = fit_quotes(found, with_progress=())
    assert set(fitted["trait"]) == set(traits) and {long[0], long[3]} <= set(fitted["text"])
    assert fit_quotes(found, with_progress={"1"}).height < fitted.height < found.height


def test_no_remarks_give_no_quotes():
    assert quotes([]).is_empty()


@pytest.mark.parametrize("wrong", [{"method": "best"}, {"weighting": "long"}, {"k": -1}, {"others": "one remark"}])
def test_wrong_usage_is_explained(wrong):
    with pytest.raises(InputError):
        pick_quotes(REMARKS, **wrong)
