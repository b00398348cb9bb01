import random
from fractions import Fraction

import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.sheets import Marks, Members, Rankings, Remarks, Scores
from peerbrief.tasks.extract.numbers import squad_numbers

UNIT = {"company": "A", "platoon": "1", "squad": "1"}


def numbers(ids, rankings=(), marks=(), remarks=(), rubric=None):
    def rows(model, columns, values):
        return model.of(UNIT | dict(zip(columns.split(), row, strict=True)) for row in values)

    sheets = {
        "members": rows(Members, "candidate_id last_name first_name active", [(id, id, "", True) for id in ids]),
        "rankings": rows(Rankings, "rater_id candidate_id rank", rankings),
        "marks": rows(Marks, "rater_id candidate_id mark", marks),
        "remarks": rows(Remarks, "rater_id candidate_id side trait", remarks).with_columns(slot=1),
        "scores": Scores.of(),
        "own_marks": Marks.of(),
    }
    return squad_numbers(sheets, rubric or Rubric())


@pytest.mark.parametrize("seed", range(30))
def test_places_follow_the_exact_mean_of_scaled_ranks(seed):
    rng = random.Random(seed)
    ids = [f"C{n}" for n in range(rng.randint(4, 8))]
    rankings, received = [], {id: [] for id in ids}
    for rater in rng.sample(ids, len(ids) - rng.randint(0, 1)):
        order = rng.sample([id for id in ids if id != rater], len(ids) - rng.randint(1, 2))
        with_gaps = sorted(rng.sample(range(1, len(ids) + 1), len(order)))
        for index, ratee in enumerate(order):
            rankings.append((rater, ratee, with_gaps[index]))
            received[ratee].append(Fraction(index, len(order) - 1))
    means = {id: sum(ranks) / len(ranks) for id, ranks in received.items() if len(ranks) >= 3}
    expected = {id: 1 + sum(other < mean for other in means.values()) for id, mean in means.items()}
    assert dict(numbers(ids, rankings)["standings"].select("candidate_id", "rank").rows()) == expected


FIVE_MARKS = Rubric(marks=("a", "b", "c", "d", "e"))


@pytest.mark.parametrize(
    ("marks", "rubric", "median"),
    [
        ("above above below", None, "above"),
        ("above above within within", None, "within"),
        ("below below within within", None, "within"),
        ("above above below below", None, "within"),
        ("below below below within", None, "below"),
        ("a a b b", FIVE_MARKS, "b"),
        ("d d e e", FIVE_MARKS, "d"),
    ],
)
def test_a_median_between_two_marks_goes_toward_the_standard(marks, rubric, median):
    given = [(f"R{n}", "X", mark) for n, mark in enumerate(marks.split())]
    assert numbers("X", marks=given, rubric=rubric)["standings"]["assessment"].to_list() == [median]


def test_top_traits_count_raters_and_break_ties_in_the_rubrics_order():
    named = {"A": "tact tact courage loyalty", "B": "bearing courage loyalty justice", "C": "bearing loyalty justice"}
    remarks = [(rater, "X", "negative", trait) for rater, traits in named.items() for trait in traits.split()]
    top = numbers("X", remarks=remarks)["top_traits"].select("position", "trait", "raters").rows()
    assert top == [(1, "loyalty", 3), (2, "justice", 2), (3, "bearing", 2)]


def test_the_marks_and_words_of_two_raters_stay_hidden_though_others_ranked():
    rankings = [(rater, ratee, rank) for rater in "ABC" for rank, ratee in enumerate("XY", 1)]
    found = numbers("XY", rankings, [(r, "X", "below") for r in "AB"], [(r, "X", "negative", "tact") for r in "AB"])
    assert found["standings"].select("rank", "assessment", "below").row(0) == (1, None, 0)
    assert found["top_traits"].is_empty() and found["mark_counts"].is_empty()
