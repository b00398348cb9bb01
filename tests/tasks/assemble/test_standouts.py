import pytest
from peerbrief.tasks.assemble.standouts import standouts


def of_words(**words):
    return standouts([{"speaker": name.strip("_") or None, "words": n} for name, n in words.items()], [], [])


@pytest.mark.parametrize(
    "words", [{"A": 90, "B": 60, "C": 40}, {"A": 140, "B": 60}, {"A": 80, "B": 2, "C": 2}, {"A": 500}, {"_": 500}]
)
def test_nothing_is_said_of_an_even_short_or_nameless_talk(words):
    assert of_words(**words) == []


def test_shares_are_told_with_their_counts():
    assert of_words(Ana=700, Bo=270, Cy=20, Di=10) == [
        "Ana did most of the talking: 70% of the words, among 4 speakers.",
        "Di and Cy hardly spoke: 10 and 20 of the 1,000 words.",
    ]
    assert of_words(Ana=700, Bo=270, Cy=20, _=400) == []
    assert of_words(A=500, B=480, C=2, D=3, E=4, F=5, G=6) == [
        "C, D, E and 2 others hardly spoke: at most 6 each of the 1,000 words."
    ]


def test_open_actions_that_lack_an_owner_or_a_date_are_named_by_number():
    bare = {"status": "open", "owner": None, "timeframe": None, "due": None}
    actions = [bare | {"status": "closed"}, bare, bare | {"owner": "Bo"}, bare | {"owner": "all", "timeframe": "soon"}]
    assert standouts([], [], actions) == ["Action 2 has no owner.", "Actions 2 and 3 have no date."]


def test_only_the_first_questions_are_quoted():
    sentences = standouts([], [{"speaker": "Bo", "text": "Why?", "when": "0:03"}] * 5, [])
    assert sentences == ["Bo’s question got no answer: “Why?” (0:03)"] * 3 + ["2 more questions got no answer."]
