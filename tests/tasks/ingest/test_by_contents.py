"""Columns that are known by the names and values in them."""

from pathlib import Path

import pytest
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.settings import Settings
from peerbrief.tasks.ingest.files import read_file
from peerbrief.tasks.ingest.sheets.direction import read_direction
from peerbrief.tasks.ingest.tables.known import Known

MISREAD = Path(__file__).parents[2] / "data" / "misread"
NAMES = ["Marcus Best", "Hannah Long", "Cody Tillery", "Grace Adeyemi", "Dana Pruitt"]
IDS = [f"A20{number}" for number in range(1, 6)]
PLACES = [(rater, ratee, at) for rater in IDS for at, ratee in enumerate(who for who in IDS if who != rater)]
RANKS = [(rater, ratee, str(at + 1)) for rater, ratee, at in PLACES]
MARKS = [(rater, ratee, ("Above", "Within", "Within", "Below")[at]) for rater, ratee, at in PLACES]
OWN = {
    "questions": [
        {"kind": "scale", "name": "Effort"},
        {"kind": "text", "name": "Keep doing", "header": "What should they keep doing?"},
    ]
}


def roster(folder="reversed-rank-scale"):
    return read_file("roster", (MISREAD / folder / "roster.csv").read_bytes(), Settings())["roster_rows"]


def with_roster(content, folder="reversed-rank-scale", older=(), **rubric):
    known = Known(rubrics=older).with_rosters([roster(folder)])
    data = content.encode() if isinstance(content, str) else content
    return read_file("file", data, Settings.model_validate({"rubric": rubric}), known), known


def answers(read, table, *columns):
    tables, known = read
    rows = tables[table].drop_nulls(columns).select("rater", "ratee", *columns).rows()
    return sorted((*known.people.match(rater), *known.people.match(ratee), *rest) for rater, ratee, *rest in rows)


def misread(name, **rubric):
    return with_roster((MISREAD / name).read_bytes(), name.split("/")[0], **rubric)


@pytest.mark.parametrize(
    ("name", "ranked", "marked"),
    [
        ("block-per-teammate/numbered.csv", True, True),
        ("block-per-teammate/repeated.csv", True, True),
        ("block-per-teammate/suffixed.csv", True, True),
        ("msforms-likert-bare-names/forms.xlsx", True, True),
        ("preferred-names/sheets.csv", True, True),
        ("canvas-groups/sheets.csv", True, True),
        ("grid-question-not-rank/sheets.csv", True, False),
        ("qualtrics-display-order/sheets.csv", True, False),
        ("teammates-rank-results/sheets.csv", True, False),
        ("question-with-name-inside/sheets.csv", False, True),
    ],
)
def test_files_that_were_misread(name, ranked, marked):
    read = misread(name)
    assert [(*pair, rank[0]) for *pair, rank in answers(read, "ranking_rows", "rank")] == RANKS * ranked
    assert answers(read, "mark_rows", "mark") == MARKS * marked
    assert "high" not in read[0]["ranking_rows"]["best"]
    assert read[0]["problems"]["code"].to_list() == ["unread_column"] * (not ranked)


@pytest.mark.parametrize(
    ("folder", "first"),
    [
        ("canvas-groups", ("A201", "Best", "Marcus", "", "Section 2", "Squad 1")),
        ("canvas-points-possible", ("100", "Best", "Marcus", "A", "2", "1")),
        ("teammates-roster", ("mbest@example.edu", "Best", "Marcus", "", "Section 1", "Team 1")),
        ("macroman-notice-undercounts", ("A201", "Muñoz", "José", "A", "2", "1")),
    ],
)
def test_rosters_that_were_misread(folder, first):
    rows = roster(folder).select("candidate_id", "last_name", "first_name", "company", "platoon", "squad").rows()
    assert (len(rows), rows[0]) == (5, first)
    problems = read_file("roster", (MISREAD / folder / "roster.csv").read_bytes(), Settings())["problems"]
    assert problems.is_empty()


def test_a_level_that_is_not_understood_merges_no_squads(read):
    text = "ID,Name,Zug,Squad\n" + "".join(f'{n},"L{n}, F",{n // 8},{n // 4 % 2}\n' for n in range(16))
    with pytest.raises(InputError, match='"Zug" = "platoon"'):
        read(text)
    assert read(text, input={"headers": {"Zug": "platoon"}})["roster_rows"]["platoon"].n_unique() == 2


def test_scores_are_never_ranks_and_are_read_once_the_rubric_has_them():
    name = "score-grid-blamed-on-roster/sheets.csv"
    with pytest.raises(InputError, match="Rate each teammate's contribution.*holds scores.*init --from"):
        misread(name)
    read = misread(name, questions=[{"kind": "scale", "name": "Contribution"}])
    assert answers(read, "scale_rows", "answer") == [(rater, ratee, str(5 - at)) for rater, ratee, at in PLACES]
    with pytest.raises(InputError, match='best = "high"'):
        misread(name, questions=[{"kind": "scale", "name": "Contribution", "best": "low"}])
    with pytest.raises(InputError, match="holds scores"):
        with_roster(f"Rater,{','.join(NAMES)}\nMarcus Best,,4,4,5,3\nHannah Long,5,,4,4,4\n")


@pytest.mark.parametrize(
    ("wording", "best"),
    [
        (wording, "high")
        for wording in (
            "4 = best, 1 = worst", "worst to best", "1 = weakest", "highest number = best", "least to most helpful",
            "5 (best) to 1", "from 1 (worst) to 5 (best)", "best last", "starting with the weakest", "higher is better",
            "from 1 to 4, with 4 being the best", "give 4 to the best", "1 = lowest", "lowest to highest", "best = 8",
            "weakest at the top", "best to worst (1 = worst)", "1-5, 5 best", "bottom to top", "4 - best, 1 - worst",
        )
    ]
    + [
        (wording, "low")
        for wording in (
            "1 = best", "best first", "best to worst (1 = best)", "1 (best) to 8 (worst)", "1 = highest",
            "top to bottom",
            "lowest number is best", "most to least effective", "1 is the top performer", "best at the top",
            "your 4 teammates, best first", "1 = best, 2 = second best", "1 = best; use each number once",
        )
    ]
    + [(wording, None) for wording in ("week 2", "1-8", "by who is the best leader", "from 1 to 8", "no ties")]
    + [
        (wording, "unclear")
        for wording in ("in reverse order", "5 to 1", "4 = hero", "1 = needs most improvement", "the weakest")
    ],
)  # fmt: skip
def test_which_end_is_best(wording, best):
    direction = read_direction(f"Rank your squad ({wording})")
    assert ("unclear" if direction.unclear else direction.best) == best


@pytest.mark.parametrize(
    ("headers", "best"),
    [
        ("Best,Second best,Third best", "low"),
        ("Top performer,Next,Weakest", "low"),
        ("1st choice,2nd choice,3rd choice", None),
        ("Weakest,Second weakest,Third weakest", "high"),
        ("Rank your squad [1 (worst)],Rank your squad [2],Rank your squad [3 (best)]", "high"),
        ("Rank your squad (3 = best) [1],Rank your squad (3 = best) [2],Rank your squad (3 = best) [3]", "high"),
    ],
)
def test_a_column_for_each_place(headers, best):
    read = with_roster(f"Timestamp,Your name,{headers}\n2026-03-14,{','.join(NAMES[:4])}\n")
    assert answers(read, "ranking_rows", "rank") == RANKS[:3]
    assert set(read[0]["ranking_rows"]["best"]) == {best}


def test_a_reversed_ranking_is_obeyed_or_refused():
    assert set(misread("reversed-rank-scale/sheets.csv")[0]["ranking_rows"]["best"]) == {"high"}
    text = "Rater,Rank your squad ({})\nMarcus Best,Hannah Long;Cody Tillery\n"
    assert set(with_roster(text.format("worst first"))[0]["ranking_rows"]["best"]) == {"high"}
    with pytest.raises(InputError, match="best_rank"):
        with_roster(text.format("4 = best"))
    assert with_roster(text.format("4 = best"), best_rank="low")[0]["ranking_rows"].height == 2


@pytest.mark.parametrize(
    "text",
    [
        "Email,Pick someone,Effort (1-5),What should they keep doing?\n"
        "mbest@example.edu,Marcus Best,5,Mine.\nmbest@example.edu,Hannah Long,4,Hers.",
        "Your name,Effort [Myself],Effort [Hannah Long],Effort [Cody Tillery],"
        "What should they keep doing? [Marcus Best],What should they keep doing? [Hannah Long]"
        "\nMarcus Best,5,4,,Mine.,Hers.",
        "Rater,Teammate 1,Effort,Keep doing,Teammate 2,Effort2,Keep doing2\nA201,Myself,5,Mine.,Hannah Long,4,Hers.",
        "Rater,Name of member,Effort,Keep doing,Name of member2,Effort2,Keep doing2\nA201,A201,5,Mine.,A202,4,Hers.",
        ",Marcus Best,,Hannah Long,\nRater,Effort,Keep doing,Effort,Keep doing\nA201,5,Mine.,4,Hers.",
        "V1,V3,V9,Q1_1,Q1_2,Q1_3,Q2_1,Q2_2\nResponseID,Name,EndDate,Effort-Marcus Best,Effort-Hannah Long,Effort-Cody "
        'Tillery,Keep doing-Marcus Best,Keep doing-Hannah Long\nR_1,"Best, Marcus",2026-03-14,5,4,-99,Mine.,Hers.',
        "Course,C\n"
        + "".join(
            f"Question {number},{question}\nTeam,Giver's Name,Recipient's Name,Feedback\n"
            f"T,Marcus Best,Marcus Best,{own}\n"
            f"T,Marcus Best,Hannah Long,{hers}\nT,Marcus Best,Cody Tillery,No Response\n"
            for number, question, own, hers in [(1, "Effort", 5, 4), (2, "Keep doing", "Mine.", "Hers.")]
        ),
    ],
)
@pytest.mark.parametrize("rubrics", [OWN, {"older": (Rubric.model_validate(OWN),)}])
def test_scales_and_free_text_in_every_shape(text, rubrics):
    read = with_roster(text + "\n", **rubrics)
    scores, texts = answers(read, "scale_rows", "question", "answer"), answers(read, "remark_rows", "slot", "text")
    assert scores == [("A201", "A201", "effort", "5"), ("A201", "A202", "effort", "4")]
    assert texts == [("A201", "A201", 101, "Mine."), ("A201", "A202", 101, "Hers.")]
    assert read[0]["problems"].is_empty()


def test_a_survey_that_asks_for_name_and_team_is_no_roster():
    text = "Timestamp,Name,ID,Section,Team,Effort [Hannah Long],Effort [Cody Tillery]\n"
    text += "2026-03-14,Marcus Best,1,A,1,4,5\n"
    tables, _ = with_roster(text, **OWN, platoon="Section", squad="Team")
    assert (tables["roster_rows"].height, tables["scale_rows"].height) == (0, 2)


def test_a_refusal_names_the_columns_but_no_answer(read):
    with pytest.raises(InputError, match='"Timestamp" .column A. as submitted_at. Not understood: "Wer"'):
        read("Timestamp,Wer,Wen,Note\n2026-03-14,Al,Bo,3\n")
    with pytest.raises(InputError) as refusal:
        read("Al,Bo,3,Is late\nAl,Cy,2,Is kind\n")
    assert "late" not in str(refusal.value)
