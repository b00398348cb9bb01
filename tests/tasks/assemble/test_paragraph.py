import random
import re

import polars as pl
import pytest
from peerbrief.reports.bank import BankSentence, build_bank
from peerbrief.schemas.results import PredictiveNgrams, Sentences, Standings, TopTraits
from peerbrief.schemas.rubric import BANDS, MARINE_TRAITS, SIDES, Rubric
from peerbrief.schemas.settings import Paragraph, Settings
from peerbrief.schemas.sheets import PreparedRemarks
from peerbrief.tasks.assemble.paragraph import write_paragraphs
from peerbrief.tasks.assemble.paragraph.facts import first_word, spell
from peerbrief.tasks.text.ngrams import ngrams

STRENGTHS = {"endurance": 12, "courage": 9, "loyalty": 6}
WEAKNESSES = {"tact": 11, "dependability": 8, "knowledge": 6}
THESIS = Settings(paragraph=Paragraph(method="thesis"))
LATE = "Late to formation again."
LOSES_GEAR = "Loses gear constantly."


def candidate(id="A", positive=STRENGTHS, negative=WEAKNESSES, remarks=(), **standing):
    names = {
        "candidate_id": id,
        "last_name": "Abara",
        "first_name": "Sam",
        "company": "A",
        "platoon": "1",
        "squad": "1",
    }
    results = {"rank": 7, "tied": False, "squad_size": 18, "raters": 17, "assessment": "within"}
    marks = {"above": 3, "within": 13, "below": 1}
    return names | results | marks | standing | {"positive": positive, "negative": negative, "remarks": remarks}


def remark(text, trait="dependability", **more):
    row = {"side": "negative", "trait": trait, "printed": text, "wrong_side": False}
    return row | {"remark_id": text, "ngrams": "|".join(ngrams(text))} | more


def write(*squad, settings=None, own=(), models=None):
    traits = [
        {"candidate_id": one["candidate_id"], "side": side, "trait": trait, "raters": raters, "position": position}
        for one in squad
        for side in SIDES
        for position, (trait, raters) in enumerate(one[side].items(), 1)
    ]
    remarks = [row | {"candidate_id": one["candidate_id"]} for one in squad for row in one["remarks"]]
    frames = Standings.of(squad), TopTraits.of(traits), PreparedRemarks.of(remarks)
    return write_paragraphs(*frames, build_bank(own), settings or Settings(), models)


def paragraphs(sentences):
    return dict(sentences.group_by("candidate_id").agg(pl.col("text").str.join(" ")).rows())


def paragraph(*squad, **options):
    return paragraphs(write(*squad, **options))["A"]


def random_squad(seed, traits=MARINE_TRAITS, marks=BANDS, sizes=(3,)):
    rng = random.Random(seed)

    def named():
        counts = sorted((rng.randint(2, 17) for _ in range(rng.choice(sizes))), reverse=True)
        return dict(zip(rng.sample(traits, len(counts)), counts, strict=True))

    def one(rank):
        level = (rank - 1) // 6
        votes = dict.fromkeys(BANDS, 2) | {BANDS[level]: 13}
        positive, negative = named(), named()
        remarks = [remark(rng.choice([LATE, LOSES_GEAR, "Yells at people."]), trait) for trait in negative]
        return candidate(f"C{rank}", positive, negative, remarks, rank=rank, assessment=marks[level], **votes)

    return [one(rank) for rank in range(1, 19)]


def test_the_weaknesses_come_between_the_strengths():
    sentences = Sentences.check(write(candidate()))
    order = sentences["bin"].unique(maintain_order=True).to_list()
    assert order[:6] == ["opening", "endurance-positive", *(f"{t}-negative" for t in WEAKNESSES), "courage-positive"]
    assert order[-1] == "closing-within"
    assert "7 of 18" in sentences["text"][0] and "within standards" in sentences["text"][0]
    assert "3 marks above the standard, 13 within and 1 below" in sentences["text"][0]


@pytest.mark.parametrize("seed", range(6))
def test_a_full_paragraph_fits_the_form_and_repeats_no_opening(seed):
    squad = random_squad(seed)
    sentences = write(*squad)
    for one in squad:
        texts = sentences.filter(candidate_id=one["candidate_id"])["text"].to_list()
        text = " ".join(texts).lower()
        assert 110 <= len(text.split()) <= 180
        assert len(set(map(first_word, texts))) == len(texts), texts
        assert all(trait in text and spell(n) in text for side in SIDES for trait, n in one[side].items())
        assert len(re.findall(r"\bsplit\b", text)) == len(one["positive"].keys() & one["negative"].keys())
    assert len(set(paragraphs(sentences).values())) == 18


@pytest.mark.parametrize("settings", [Settings(), THESIS])
def test_any_number_of_traits_gives_whole_sentences_in_one_voice(settings):
    for seed in range(4):
        for text in write(*random_squad(seed, sizes=range(10)), settings=settings)["text"]:
            assert re.fullmatch(r"[A-Z][^{}]*[^ ,;.]\.", text)
            assert not re.search(r"\b(he|she|his|her|him|you|your|none)\b|  ", text, re.IGNORECASE)


def test_ids_and_row_order_change_no_text():
    squad = random_squad(1)
    renamed = [one | {"candidate_id": f"X{99 - one['rank']}", "remarks": one["remarks"][::-1]} for one in squad[::-1]]
    before, after = paragraphs(write(*squad)), paragraphs(write(*renamed))
    assert all(before[f"C{rank}"] == after[f"X{99 - rank}"] for rank in range(1, 19))


def test_equal_results_get_different_words_and_the_same_closing_bin():
    sentences = write(*(candidate(id, last_name=id, tied=True) for id in "ABCDEF"))
    closings = sentences.group_by("candidate_id").last()
    assert closings["text"].n_unique() == 6 and set(closings["bin"]) == {"closing-within"}


@pytest.mark.parametrize(
    ("standing", "said", "unsaid"),
    [
        ({"tied": True}, r"7 of 18 \(tied\)", "too few"),
        ({"rank": None}, "too few rankings", "of 18"),
        ({"assessment": None, "above": 0, "within": 0, "below": 0}, "too few marks", "the standard"),
        ({"rank": None, "assessment": None, "above": 0, "within": 0, "below": 0}, "too few rankings and marks", "18"),
        ({"above": 0, "within": 17, "below": 0}, "all 17 marks within the standard", r"\b0\b"),
        ({"above": 1, "within": 16, "below": 0}, "1 mark above the standard and 16 within", "below"),
        ({"above": 7, "within": 3, "below": 7}, "middle of", "too few"),
        ({"rank": 18}, "rank only|not the rank|regardless of rank", "must"),
        ({"positive": {}, "negative": {}}, "too little", "raters"),
        ({"negative": {}}, "no single weakness|no two raters", "on the positive side"),
        ({"positive": {}}, "no single strength", "praise"),
        ({"negative": {"tact": 2}}, "two of seventeen", "is needed"),
        ({"positive": {"courage": 9, "loyalty": 9}}, "nine of seventeen", r"\bmost (often|praise|credit)"),
        ({"positive": {"tact": 9}}, r"split.*nine.*eleven.*\(some said both\)", "no single"),
    ],
)
def test_it_claims_what_the_results_show(standing, said, unsaid):
    text = paragraph(candidate(**standing)).lower()
    assert re.search(said, text) and not re.search(unsaid, text), text


def test_advice_answers_what_most_remarks_say():
    sentences = write(candidate(remarks=[remark(LATE), remark("Always late."), remark(LOSES_GEAR)]))
    advice = sentences.filter(pl.col("text").str.contains("five minutes early"))
    assert advice["remark_ids"].to_list() == [["Always late.", LATE]]
    assert "8 of 17 raters" in advice["reason"].item() and "late" not in advice["reason"].item()
    assert "written list" in paragraph(candidate(remarks=[remark(LOSES_GEAR)]))


def test_advice_does_not_rest_on_one_remark_of_many():
    vague = [remark("Could do better.")] * 9
    assert "five minutes early" not in paragraph(candidate(remarks=[remark(LATE), *vague]))
    assert "five minutes early" in paragraph(candidate(remarks=[remark(LATE), remark(LATE), *vague]))


@pytest.mark.parametrize("held", [{"printed": ""}, {"wrong_side": True}])
def test_a_held_back_remark_changes_nothing(held):
    assert write(candidate(remarks=[remark(LATE, **held)])).equals(write(candidate()))


def test_another_school_gets_its_own_words():
    traits, marks = (
        ("grit", "people skills", "leads by example", "tact", "knowledge"),
        ("outstanding", "meets", "needs work"),
    )
    rubric = Rubric(traits=traits, marks=marks, subject="the cadet", squad="Flight")
    text = " ".join(write(*random_squad(0, traits, marks), settings=Settings(rubric=rubric))["text"])
    assert not re.search(r"SNC|squad|platoon|Marine|within|\. the cadet|people skills (is|was)", text)
    assert all(
        words in text for words in ("The cadet", "flight", "“needs work”", "13 meeting it and", "“leads by example”")
    )


def test_the_thesis_joins_one_whole_sentence_of_each_bin():
    sentences = write(candidate(remarks=[remark("Never checks equipment.")]), settings=THESIS)
    assert sentences.height == 8
    assert sentences["text"][3].endswith("SNC should check all equipment against a written list before each event.")


@pytest.mark.parametrize("method", ["composed", "thesis"])
def test_models_rate_sentences_only_when_asked_for(method):
    rows = [("correlation", "rank", "routin", -0.9), ("regression", "dependability-negative", "deadlin", 0.5)]
    models = PredictiveNgrams.of(dict(zip(("model", "target", "ngram", "weight"), row, strict=True)) for row in rows)

    def rated(rating, **standing):
        settings = Settings(paragraph=Paragraph(method=method, rating=rating))
        return paragraph(candidate(**standing), settings=settings, models=models)

    assert rated("tfidf") == paragraph(candidate(), settings=Settings(paragraph=Paragraph(method=method)))
    assert "daily routine" in rated("correlation")
    assert "the task and the deadline" in rated("regression")
    assert "the task and the deadline" in rated("both")
    # For a candidate who did badly, what goes with doing well counts against a sentence.
    assert "daily routine" not in rated("correlation", rank=18, assessment="below")


def test_a_units_description_needs_the_remarks_behind_it():
    own = [BankSentence("dependability-negative", "Too often SNC loses his gear.", own=True)]
    assert "Too often" not in paragraph(candidate(remarks=[remark(LATE)]), own=own)
    assert "Too often SNC loses SNC's gear." in paragraph(candidate(remarks=[remark(LOSES_GEAR)]), own=own)


def test_a_units_advice_is_put_in_the_paragraphs_voice():
    own = [BankSentence("tact-negative", "You should count to ten before you can answer", "*", own=True)]
    assert "count to ten before SNC can answer." in paragraph(candidate(), own=own)


@pytest.mark.parametrize(
    "text", ["SNC was ranked 3 of 12.", "SNC should be proud of herself.", "I read your sheets.", "SNC is {rank}."]
)
def test_a_units_opening_that_could_be_wrong_is_never_printed(text):
    assert paragraph(candidate(), own=[BankSentence("opening", text, own=True)]) == paragraph(candidate())


def test_an_empty_squad_has_no_sentences():
    assert Sentences.check(write()).is_empty()
