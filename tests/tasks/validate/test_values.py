import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.tasks.ingest.sheets.values import UNKNOWN, RubricTerms, read_rank, read_status, says_nothing
from peerbrief.tasks.text.folding import id_key, unit_key


def test_ranks():
    for typed in ("3", " 03", "3.0", "3,0", "3.", "#3", "No. 3", "3rd", "Third", "three", "3 of 8", "3/8", "3rd place"):
        assert read_rank(typed) == "3", typed
    assert read_rank("1 (best)") == "1"
    for typed in ("0", "-1", "2.5", "3-4", "3 or 4", "3/8/2026", "good", "1e3", "9" * 30):
        assert read_rank(typed) == UNKNOWN, typed
    assert [read_rank(typed) for typed in ("", "N/A", "-", "self")] == [None] * 4


@pytest.mark.parametrize(
    ("typed", "mark"),
    [
        ("ABOVE STANDARDS", "above"),
        ("Within average", "within"),
        ("below-standard", "below"),
        ("Below the standard.", "below"),
        ("Average", "within"),
        ("n/a", None),
        ("not above", UNKNOWN),
        ("above/within", UNKNOWN),
        ("2", UNKNOWN),
    ],
)
def test_marks(typed, mark):
    assert RubricTerms.of_marks(Rubric()).read(typed) == mark


def test_traits_are_suggested_but_not_guessed():
    traits = RubricTerms.of_traits(Rubric(spellings={"stamina": "endurance"}))
    assert [traits.read(typed) for typed in ("Judgement", " TACT ", "Stamina")] == ["judgment", "tact", "endurance"]
    assert (traits.read("inititive"), traits.suggest("inititive")) == (UNKNOWN, "initiative")


def test_another_rubric():
    rubric = Rubric(traits=("drive & grit", "judgement"), marks=("a+", "a", "a-", "1", "-1", "none"))
    marks, traits = RubricTerms.of_marks(rubric), RubricTerms.of_traits(rubric)
    assert [marks.read(typed) for typed in ("A+", "A", "A-", "1.0", "-1", "None")] == list(rubric.marks)
    assert [traits.read(typed) for typed in ("Drive and grit", "judgment", "tact")] == [*rubric.traits, UNKNOWN]


def test_saying_nothing():
    assert all(map(says_nothing, ("N/A", "???", "Nothing to report.", "Can't think of anything for this one.", "NSTR")))
    assert not any(map(says_nothing, ("No bearing.", "Does nothing at field day.", "Late.", "Negative.", "Really bad")))


def test_statuses():
    statuses = ("", "Active", "DOR", "Dropped 3/14", "med drop", "on leave", "not dropped")
    assert [read_status(status) for status in statuses] == [True, True, False, False, False, None, None]


def test_keys():
    assert len({unit_key(typed) for typed in ("1", "01", "1st", "1.0", "First", "1st Squad")}) == 1
    assert len({unit_key(typed) for typed in ("1", "11", "1-1", "1.10", "A", "Co")}) == 6
    assert id_key("00123") == id_key("123.0") != id_key("1230")
    assert id_key("a01") == id_key("A01 ") != id_key("A1")
