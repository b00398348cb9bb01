import random
import re

import pytest
from peerbrief.reports.bank import BankSentence
from peerbrief.schemas.results import PredictiveNgrams
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.settings import Paragraph, Settings
from peerbrief.schemas.sheets import PreparedRemarks
from peerbrief.tasks.assemble.paragraph import paragraph_writer
from peerbrief.tasks.text.ngrams import ngrams
from results import CATALOGUE, after, result, setup

THESIS = Settings(paragraph=Paragraph(method="thesis"))
STORY = {"teaches": 4, "calm": 2, "takes_over": 5, "no_delegation": 3, "loses_gear": 2}
TRAITS = {
    "positive": {"endurance": 5, "courage": 4, "loyalty": 2},
    "negative": {"tact": 5, "dependability": 4, "knowledge": 2},
}
LATE, LOSES_GEAR = "Late to formation again.", "Loses gear constantly."


def remark(text, trait="dependability", **more):
    row = {"candidate_id": "A", "side": "negative", "trait": trait, "printed": text, "wrong_side": False}
    return row | {"remark_id": text, "ngrams": "|".join(ngrams(text))} | more


def lines(one, remarks=(), settings=None, own=(), models=None):
    return paragraph_writer(PreparedRemarks.of(remarks), setup(settings, own), models)(one)


def paragraph(*arguments, **options):
    return " ".join(line["text"] for line in lines(*arguments, **options))


def test_it_leads_with_what_peers_said_and_recites_no_header():
    found = lines(result(STORY, **TRAITS))
    assert found[0]["text"] == "Four of seven say that SNC takes time to teach others."
    assert found[2]["text"].endswith("five of seven say that SNC takes over when someone else is in charge.")
    assert found[3]["text"] == f"SNC should {CATALOGUE['takes_over'].advice[0]}."
    assert found[2]["remark_ids"] == found[3]["remark_ids"] == ["takes_over"]
    assert not re.search(r"\d|rank|standard|endurance|tact", " ".join(line["text"] for line in found))


def test_whoever_is_below_the_standard_hears_why_first():
    assert paragraph(result({"calm": 2, "late": 7}, assessment="below")).startswith(
        "All seven say that SNC is often late."
    )


def test_any_themes_give_whole_sentences_in_one_voice_that_fit_the_form():
    rng = random.Random(0)
    for _ in range(200):
        counts = dict.fromkeys(rng.sample(list(CATALOGUE), rng.randint(0, 14)), 3)
        found = lines(one := result(counts, **TRAITS, quoted=["tact"]))
        assert all(re.fullmatch(r"[A-Z][^{}]*[^ ,;.]\.", line["text"]) for line in found)
        text = " ".join(line["text"] for line in found)
        assert len(text.split()) <= 185 and not re.search(r"\b(he|she|his|her|him|you|your|none)\b|  ", text, re.I)
        assert all(theme["theme"] in text for theme in one["themes"] if theme["position"] <= 4)


def test_a_trait_with_no_printable_remark_gets_no_word_and_no_advice():
    text = paragraph(result(negative={"enthusiasm": 3, "tact": 3}, quoted=["tact"]))
    assert "tact" in text and "enthusiasm" not in text and "should" not in text
    assert paragraph(result(negative={"enthusiasm": 3})).startswith("There is too little")


def test_shared_words_are_quoted_and_get_no_advice():
    one = result({"late": 3})
    one["themes"][0] |= {"behaviour": None, "theme": "“whistling”"}
    assert paragraph(one) == "Three of seven mention “whistling” as something to work on."


def test_advice_is_never_that_of_the_last_form():
    one, said = result({"takes_over": 4}), []
    for _ in range(5):
        found = lines(one)
        said.append(found[1]["text"])
        one = after(one, {"takes_over": 4}, paragraph=" ".join(line["text"] for line in found))
    assert all(last != this for last, this in zip(said, said[1:], strict=False))
    assert found[0]["text"].startswith("As last time, four of seven")


@pytest.mark.parametrize("settings", [Settings(), THESIS])
def test_another_school_gets_its_own_words(settings):
    rubric = Rubric(
        traits=("grit", "leads by example"), marks=("top", "meets", "low"), subject="the cadet", squad="Flight"
    )
    one = result(STORY, {"grit": 3}, {"leads by example": 3}, ["leads by example"], assessment="meets")
    text = paragraph(one, settings=settings.model_copy(update={"rubric": rubric}))
    assert "the cadet" in text and "“leads by example”" in text
    assert not re.search(r"SNC|squad|platoon|Marine|within|\. the cadet", text)


def test_the_thesis_joins_one_whole_sentence_of_each_bin_with_the_weaknesses_between_the_strengths():
    found = lines(result(STORY, **TRAITS), [remark("Never checks equipment.")], THESIS)
    weaknesses = [f"{trait}-negative" for trait in TRAITS["negative"]]
    strengths = [f"{trait}-positive" for trait in TRAITS["positive"]]
    assert [line["bin"] for line in found] == ["opening", strengths[0], *weaknesses, *strengths[1:], "closing-within"]
    assert found[3]["text"].endswith("SNC should check all equipment against a written list before each event.")


@pytest.mark.parametrize(
    ("standing", "said", "unsaid"),
    [
        ({}, "1 mark above the standard, 5 within and 1 below", "too few"),
        ({"tied": True}, r"5 of 8 \(tied\)", "too few"),
        ({"rank": None}, "too few rankings", "of 8"),
        ({"assessment": None, "above": 0, "within": 0, "below": 0}, "too few marks", "the standard"),
        ({"rank": None, "assessment": None, "above": 0, "within": 0, "below": 0}, "too few rankings and marks", "8"),
        ({"above": 0, "within": 7, "below": 0}, "all 7 marks within the standard", r"\b0\b"),
    ],
)
def test_the_thesis_claims_what_the_results_show(standing, said, unsaid):
    text = paragraph(result(**standing), settings=THESIS)
    assert re.search(said, text) and not re.search(unsaid, text), text


def test_models_rate_sentences_only_when_asked_for():
    rows = [("correlation", "rank", "routin", -0.9), ("regression", "dependability-negative", "deadlin", 0.5)]
    models = PredictiveNgrams.of(dict(zip(("model", "target", "ngram", "weight"), row, strict=True)) for row in rows)

    def rated(rating, **standing):
        settings = Settings(paragraph=Paragraph(method="thesis", rating=rating))
        return paragraph(result(**TRAITS, **standing), settings=settings, models=models)

    assert rated("tfidf") == paragraph(result(**TRAITS), settings=THESIS)
    assert "daily routine" in rated("correlation")
    assert "the task and the deadline" in rated("regression") and "the task and the deadline" in rated("both")
    # For a candidate who did badly, what goes with doing well counts against a sentence.
    assert "daily routine" not in rated("correlation", rank=8, assessment="below")


def test_a_units_description_needs_the_candidates_own_printable_remarks_behind_it():
    own, one = [BankSentence("dependability-negative", "Too often SNC loses his gear.", own=True)], result(**TRAITS)
    assert "Too often SNC loses SNC's gear." in paragraph(one, [remark(LOSES_GEAR)], own=own)
    for unfit in ({"printed": ""}, {"wrong_side": True}, {"candidate_id": "B"}):
        assert "Too often" not in paragraph(one, [remark(LATE), remark(LOSES_GEAR, **unfit)], own=own)


def test_a_units_advice_is_put_in_the_paragraphs_voice_and_needs_some_remark():
    own = [BankSentence("tact-negative", "You should count to ten before you can answer", "*", own=True)]
    assert "count to ten before SNC can answer." in paragraph(result(**TRAITS), [remark(LATE, "tact")], own=own)
    assert "count to ten" not in paragraph(result(**TRAITS), own=own)


def test_a_units_opening_and_closing_frame_the_themes():
    own = [BankSentence("opening", "Read this twice.", own=True), BankSentence("closing-within", "Carry on.", own=True)]
    assert paragraph(result(STORY), own=own) == f"Read this twice. {paragraph(result(STORY))} Carry on."


@pytest.mark.parametrize(
    "text", ["SNC was ranked 3 of 12.", "SNC should be proud of herself.", "I read your sheets.", "SNC is {rank}."]
)
def test_a_units_opening_that_could_be_wrong_is_never_printed(text):
    assert paragraph(result(STORY), own=[BankSentence("opening", text, own=True)]) == paragraph(result(STORY))


@pytest.mark.parametrize(("low", "high"), [(3.0, 3.4), (3.4, 3.8), (3.8, 4.2), (4.6, 5.0)])
def test_the_same_gap_in_scores_is_clear_anywhere_on_the_scale(low, high):
    settings = Settings(rubric=Rubric(questions=[{"kind": "scale", "name": name} for name in ("Effort", "Quality")]))

    def said(*scores):
        rows = [dict(zip(("question", "peers_mean", "team_mean"), score, strict=True)) for score in scores]
        return paragraph(result() | {"question_scores": rows}, settings=settings)

    assert "best scores are for effort" in said(("effort", high, None), ("quality", low, None))
    assert "more favorably" in said(("effort", high, low))
    assert "less favorably" in said(("effort", low, high))
