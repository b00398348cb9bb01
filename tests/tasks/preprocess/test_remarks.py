import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import Members, PreparedRemarks, Remarks
from peerbrief.tasks.extract.screening.squad import screen_levelled
from peerbrief.tasks.extract.screening.verdicts import Verdict
from peerbrief.tasks.preprocess.remarks import RemarkEditor, level_remarks

ROSTER = ["Marcus Best", "Hannah Long", "Grace Adeyemi"]
PIECES = "Best's i a SNC lol of ... - \" ' ( :) 😀 ! ? , . İ ß w/ JT *".split()  # noqa: SIM905
SQUAD = {"company": "A", "platoon": "1", "squad": "1"}


def printed(typed, first="Marcus", last="Best", **options):
    settings = Settings(**options)
    return RemarkEditor(ROSTER, settings.text, settings.rubric.subject).edit(typed, first, last)[0]


def prepare(texts, **options):
    common = SQUAD | {"candidate_id": "1", "side": "negative", "slot": 1, "trait": "tact", "source": "row"}
    remarks = Remarks.of(common | {"rater_id": f"r{at}", "text": text} for at, text in enumerate(texts))
    members = Members.of([SQUAD | {"candidate_id": "1", "first_name": "Marcus", "last_name": "Best", "active": True}])
    return PreparedRemarks.check(
        screen_levelled(
            level_remarks(remarks, members, ROSTER, Settings(**options)), members, ROSTER, Settings(**options)
        )
    )


@pytest.mark.parametrize(
    "typed",
    [
        "SNC DOESNT HELP PEOPLE AT PT. FROZE ON SULE II",
        "snc doesnt help ppl at pt. froze on sule ii",
        "Snc Doesn't Help People At Pt. Froze On Sule Ii.",
        "SNC DOESN’T help People at PT!!! Froze on SULE II...",
        "  Candidate Best doesn't  help help people at PT\nFroze on SULE II 😀 :(",
        "Marcus doesn't help peopel at PT . Froze on SULE II lol",
        "SNC doesn't help people at PT. Froze on SULE II. - Grace",
        "SNC doesn't help people at PT. Froze on SULE II -JT",
        "SNC doesn't help people at PT. Froze on SULE II. V/R, Smith",
        "SNC DOESN'T HELP PEOPLE AT PT. FROZE on SULE II",
    ],
)
def test_every_writers_habits_print_alike(typed):
    assert printed(typed) == "SNC doesn't help people at PT. Froze on SULE II."


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("should of helped the hole squad", "Should have helped the whole squad."),
        ("tries hard... just slow w/ gear", "Tries hard, just slow with gear."),
        ("the SIs like his CAD models and he is VERY RUDE", "The SIs like his CAD models and he is very rude."),
        ("-fast\n-strong", "Fast. Strong."),
        ("LATE ON FRIDAY FOR THE 5TH TIME, NOT A MARINE YET", "Late on Friday for the 5th time, not a Marine yet."),
    ],
)
def test_other_habits(typed, expected):
    assert printed(typed) == expected


@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "- late",
        "<b>loud</b>",
        'Yells "Move!" and says "my bad."',
        "Nguyễn, Łукаш and 李 agree.",
        "Weak spot - CQC.",
        "An Eagle Scout who carries the SAW.",
        "One word - Unflappable.",
        "Gave her her rifle, e.g. at 0500. Scores 95%.",
        "Keeps the squad moving on every hike. " * 80 + "Done.",
    ],
)
def test_text_stays_text(text):
    assert printed(text) == text


@pytest.mark.parametrize(
    ("typed", "first", "last", "expected"),
    [
        ("Best's gear is a mess", "Marcus", "Best", "SNC's gear is a mess."),
        ("BEST ALWAYS GIVES HIS BEST", "Marcus", "Best", "SNC always gives his best."),
        ("People trust Best", "Marcus", "Best", "People trust SNC."),
        ("best pt score", "Marcus", "Best", "Best PT score."),
        ("the candidate best suited", "Marcus", "Best", "The candidate best suited."),
        ("Long hikes tire Hannah Long", "Hannah", "Long", "Long hikes tire SNC."),
        ("Will never quit", "Will", "Hill", "Will never quit."),
        ("Slow up Da Nang Hill", "Will", "Hill", "Slow up Da Nang Hill."),
        ("Orourke sings", "Declan", "O'Rourke, Jr.", "SNC sings."),
        ("Ask ibanez, or Cand. Ibáñez", "Lucía", "Ibáñez", "Ask SNC, or SNC."),
        ("VanDyke is late", "", "Van Dyke", "SNC is late."),
    ],
)
def test_the_own_name_becomes_the_subject_and_look_alikes_stay(typed, first, last, expected):
    assert printed(typed, first, last) == expected


def test_the_subject_and_the_glossary_are_the_units():
    options = {"rubric": {"subject": "the cadet"}, "text": {"glossary": ["Freind", "RECONDO"]}}
    assert printed("snc is slow at recondo. freind beat Best", **options) == (
        "The cadet is slow at RECONDO. Freind beat the cadet."
    )


def test_spelling_off_still_corrects_for_matching():
    row = prepare(["Rude to his freinds at chow"], text={"spelling": "off"}).row(0, named=True)
    assert (row["text"], row["printed"]) == ("Rude to his freinds at chow", "Rude to his freinds at chow.")
    assert "rude friend" in row["ngrams"].split("|")


def test_held_back_remarks_have_no_print_and_no_ngrams():
    texts = ["As his rackmate I hear him complain.", "He cheated on the land nav exam.", "N/A"]
    prepared = prepare(texts)
    assert "ordinary" not in prepared["kind"]
    assert prepared.select("printed", "ngrams").rows() == [("", "")] * 3
    assert prepare(texts, text={"screening": False})["kind"].to_list() == ["ordinary", "concern", "empty"]


def test_a_word_that_correction_uncovers_is_screened(monkeypatch):
    def judge(texts, own_names, roster_names):
        kinds = ["reveals_writer" if "rackmate" in text else "ordinary" for text in texts]
        return [
            Verdict(kind, [text], [None if kind == "ordinary" else kind], [0])
            for text, kind in zip(texts, kinds, strict=True)
        ]

    monkeypatch.setattr("peerbrief.tasks.extract.screening.squad.judge_remarks", judge)
    assert prepare(["A good rackmatte"]).select("kind", "printed").rows() == [("reveals_writer", "")]


def test_the_safe_part_is_levelled_and_alone_gives_the_ngrams():
    [row] = prepare(["he is allways late to formation. As his rackmate I have to wake him."]).to_dicts()
    assert (row["kind"], row["printed"]) == ("reveals_writer", "He is always late to formation.")
    assert "late" in row["ngrams"] and "wake" not in row["ngrams"]


def test_a_remark_is_prepared_alike_whoever_wrote_it_and_whatever_came_with_it():
    texts = ["INTERUPTS PEOPLE AT CHOW", "talks over ppl", "Snaps at slow runners."]
    columns = ("remark_id", "kind", "printed", "ngrams")
    assert prepare(texts).select(columns).rows() == [prepare([text]).select(columns).row(0) for text in texts]


def test_a_squad_without_remarks():
    assert prepare([]).is_empty()


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n"]) | st.text(max_size=4)))
def test_any_text_prints_on_one_tidy_line(pieces):
    text = printed("".join(pieces))
    assert text == " ".join(text.split())
