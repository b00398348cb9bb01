import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.tasks.text.spelling import Speller, correct_spelling


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Allways helps his freinds.", "Always helps his friends."),
        ("LOST DURRING NIGHT NAV", "LOST DURING NIGHT NAV"),
        ("doesnt study alot, cant  lead", "doesn't study a lot, can't  lead"),
        ("the canidate's firewach", "the candidate's firewatch"),
        ("reallyyyy slow", "really slow"),
    ],
)
def test_clear_slips_are_mended_and_nothing_else_moves(typed, printed):
    assert correct_spelling([typed]) == [printed]


@pytest.mark.parametrize(
    "text",
    [
        "In billet his rackmate was unsat on the fartlek, but moto on firewatch.",
        "Ask Candidate Tolliver or Brannon about the MCWP.",
        "Okafor is laconic, mulish and unsquared.",
        "=SUM(A1) <stong>loud</stong> freind@example.org",
        "Ibáñez 李 Łукаш",
        "Cleans the porta john.",
        "x" * 200,
        "",
    ],
)
def test_names_jargon_rare_words_and_code_stay(text):
    assert correct_spelling([text]) == [text]


def test_kept_words_stay_in_any_case():
    assert correct_spelling(["freind, Freind's, FREINDS"], keep=["Anna Freind"]) == ["freind, Freind's, FREINDS"]


def test_a_doubtful_word_is_left_in_print_but_guessed_for_matching():
    assert correct_spelling(["he whant"]) == correct_spelling(["he whant"], method="off") == ["he whant"]
    assert correct_spelling(["he whant"], method="thesis") == [f"he {Speller().for_matching('whant')}"]
    assert Speller().for_matching("whant") in ("want", "what")


def test_wrong_usage_is_explained():
    with pytest.raises(InputError, match="list"):
        correct_spelling("one text")
    with pytest.raises(InputError, match="cautious"):
        correct_spelling(["text"], method="bold")
