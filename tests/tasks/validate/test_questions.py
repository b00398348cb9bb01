import pytest
from peerbrief.schemas.questions import Question
from peerbrief.schemas.rubric import MARINE_QUESTIONS, Rubric
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.ingest.sheets.scores import read_score
from peerbrief.tasks.ingest.sheets.values import UNKNOWN
from pydantic import ValidationError

EFFORT = Question(kind="scale", name="Effort")
OFTEN = Question(kind="scale", name="Often", labels=("None of the time", "Sometimes", "Always"))
MARKS = dict(zip("ABCDE", ("above", "above", "within", "within", "below"), strict=True))


def settings(*questions, **rubric):
    return Settings(rubric=Rubric(questions=questions or MARINE_QUESTIONS, **rubric))


def scored(ids="ABCDE", **changes):
    return [
        {"rater": one, "ratee": two, "scores": {"effort": changes.get(one + two, "4")}} for one in ids for two in ids
    ]


def backwards(cycle):
    """Everyone gives 4 to their best."""
    return [row | {"rank": str(5 - int(row["rank"])), "mark": MARKS[row["ratee"]]} for row in cycle.sheets()]


@pytest.mark.parametrize(
    ("typed", "question", "score"),
    [
        *((typed, EFFORT, "4.0") for typed in ("4", "4.0", " 4 - Good", "4/5", "4 out of 5", "Good (4)", "4 = agree")),
        ("3,5", EFFORT, "3.5"),
        *((typed, EFFORT, UNKNOWN) for typed in ("0", "6", "4/10", "3-4", "3 or 4", "good", "-1")),
        *((typed, EFFORT, None) for typed in ("", "N/A", "not observed")),
        *(
            ("ALWAYS", OFTEN, "3"),
            ("1 - Sometimes", OFTEN, "2"),
            ("None of the time", OFTEN, "1"),
            ("2", OFTEN, UNKNOWN),
        ),
    ],
)
def test_a_score_is_read_as_people_write_it(typed, question, score):
    assert read_score(typed, question) == score


def test_self_ratings_count_only_where_the_rubric_asks_and_make_nobody_owe_a_ranking(cycle):
    cycle.add("sheets.csv", scored())
    asked = cycle.validate(settings=settings(EFFORT, self_ratings=True))
    assert asked["scores"].height == 25 and not asked.faults
    assert asked["participation"].filter(squad="1")["sheets", "ranked"].unique().rows() == [(4, None)]
    unasked = cycle.validate(settings=settings(EFFORT))
    assert unasked["scores"].height == 20 and {code for code, _ in unasked.faults} == {"self_rating"}


def test_ones_own_rank_mark_and_remarks_are_kept_from_the_peers(cycle):
    sheets = [row | {"rank": str(int(row["rank"]) + 1)} if row["rater"] == "A" else row for row in cycle.sheets()]
    cycle.add("sheets.csv", [*sheets, cycle.sheet("A", "A", mark="above")])
    found = cycle.validate(settings=settings(self_ratings=True))
    assert not found.faults and "AA" not in {*found.ranks, *found.marks, *found.praise} and len(found.ranks) == 20
    assert found["own_marks"]["mark"].to_list() == ["above"] and "A likes A." in found.loose


def test_a_score_off_its_scale_is_set_aside_alone_and_a_correction_replaces_it(cycle):
    cycle.add("sheets.csv", scored(AB="9"))
    rubric = settings(EFFORT, self_ratings=True)
    found = cycle.validate(settings=rubric)
    assert found.faults == [("unknown_score", 3)] and found["scores"].height == 24 and "9" not in found.public
    cycle.add("mended.csv", scored(AB="2")[1:2])
    found = cycle.validate(settings=rubric)
    assert not found.faults and found["scores"].filter(rater_id="A", candidate_id="B")["score"].item() == 2


def test_scales_may_come_in_different_files(cycle):
    cycle.add("effort.csv", scored())
    cycle.add("often.csv", [row | {"scores": {"often": "Always"}} for row in scored()])
    found = cycle.validate(settings=settings(EFFORT, OFTEN, self_ratings=True))
    assert found["scores"].height == 50 and not found.faults and not found.notices


def test_a_withdrawn_sheet_stays_out_when_its_file_is_read_again_for_a_new_question(cycle):
    cycle.add("sheets.csv", scored(), sha256="same")
    cycle.withdraw_sheet("A", "B")
    cycle.add("sheets.csv", [row | {"scores": row["scores"] | {"often": "Always"}} for row in scored()], sha256="same")
    scores = cycle.validate(settings=settings(EFFORT, OFTEN, self_ratings=True))["scores"]
    assert scores.height == 48 and scores.filter(rater_id="A", candidate_id="B").is_empty()


def test_what_was_said_in_confidence_is_screened_and_is_no_remark(cycle):
    cycle.add("sheets.csv", cycle.sheets()[:1])
    for row, question in zip(cycle.rows["remark_rows"], ("keep", "tell us"), strict=True):
        row |= {"side": "either", "slot": 100 + len(question), "trait": question}
    texts = Question(kind="text", name="Keep", side="positive"), Question(kind="text", name="Tell us", private=True)
    found = cycle.validate(settings=settings(*texts))
    assert found["remarks"]["side", "trait"].rows() == [("positive", "keep")] and found.loose == ["A doubts B."]


def test_answers_to_a_question_that_the_rubric_lacks_are_reported(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    found = cycle.validate(settings=settings(*MARINE_QUESTIONS[1:]))
    assert found.faults == [("not_asked", None)] and not found.ranks and len(found.marks) == 20


def test_ranks_that_run_against_the_marks_wait_until_an_end_is_named(cycle):
    cycle.add("sheets.csv", backwards(cycle))
    waiting = cycle.validate()
    assert waiting.faults == [("reversed_ranks", None)] and not waiting.ranks and len(waiting.marks) == 20
    assert cycle.validate(settings=settings(best_rank="high")).ranks["EA"] == 1
    assert cycle.validate(settings=settings(best_rank="low")).ranks["EA"] == 4


def test_a_header_that_names_the_best_end_is_obeyed(cycle):
    cycle.add("sheets.csv", backwards(cycle), best="high")
    found = cycle.validate()
    assert not found.faults and (found.ranks["EA"], found.ranks["AE"]) == (1, 4)


def test_one_rater_at_odds_holds_up_no_squad(cycle):
    right = [row | {"mark": MARKS[row["ratee"]]} for row in cycle.sheets()]
    cycle.add("sheets.csv", backwards(cycle)[:4] + right[4:])
    assert len(cycle.validate().ranks) == 20


@pytest.mark.parametrize(
    "questions",
    [
        [{"kind": "scale"}],
        [{"kind": "mark", "name": "Overall"}],
        [{"kind": "scale", "name": "A", "low": 5, "high": 1}],
        [{"kind": "scale", "name": "A", "labels": ["x", "y"], "high": 2}],
        [{"kind": "scale", "name": "A"}, {"kind": "text", "name": "a"}],
        [{"kind": "traits"}, {"kind": "text", "name": "Tact"}],
        [{"kind": "ranking"}, {"kind": "ranking"}],
        [],
    ],
)
def test_a_rubric_that_contradicts_itself_is_refused(questions):
    with pytest.raises(ValidationError):
        Rubric(questions=questions)
