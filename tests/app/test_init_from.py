"""`init --from`: the settings that fit a school's own files."""

import csv
from pathlib import Path

import pytest
from peerbrief.app.cli import execute
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.settings import load_settings

DATA = Path(__file__).parents[1] / "data"
COURSE = [DATA / "course" / "roster.csv", DATA / "course" / "survey.csv"]
TEAM = ["Amara Singh", "Ben Carter", "Chloe Nguyen", "Diego Alvarez", "Emma Fischer"]
AGREE = ("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")


@pytest.fixture
def init(tmp_path):
    """Gives the rubric that was written, or None."""

    def init(*arguments):
        status = execute(["init", "-w", str(tmp_path / "w"), "--from", *map(str, arguments)])
        return None if status else load_settings(tmp_path / "w" / "peerbrief.toml").rubric

    return init


@pytest.fixture
def survey(tmp_path):
    """A survey with a column for each question and member. Each question has its answers, which are used in turn."""

    def survey(questions):
        with (tmp_path / "survey.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file)
            writer.writerow(["Completion time", "Name", *(q.format(name) for q in questions for name in TEAM)])
            for at, rater in enumerate(TEAM):
                cells = [own[(at + other) % len(own)] for own in questions.values() for other in range(len(TEAM))]
                writer.writerow(["2026-10-14 10:00", rater, *cells])
        return COURSE[0], tmp_path / "survey.csv"

    return survey


def test_a_course(init, tmp_path, capsys):
    rubric = init(*COURSE)
    assert [q.name for q in rubric.scales.values()][::3] == ["Contribution", "Quality of work"]
    assert [(q.name, q.side) for q in rubric.texts.values()] == [
        ("Keep doing", "positive"),
        ("Start doing", "negative"),
    ]
    assert (rubric.self_ratings, rubric.levels, rubric.platoon, rubric.squad) == (True, 2, "Section", "Team")
    assert rubric.candidate == "student"
    assert sorted(path.name for path in (tmp_path / "w" / "inbox").iterdir()) == ["roster.csv", "survey.csv"]
    assert "Assumed" not in capsys.readouterr().out


@pytest.mark.parametrize(
    "folder", [DATA / "squad", *sorted((DATA / "as-brought").iterdir())], ids=lambda path: path.name
)
def test_the_usual_sheets_need_no_setting(init, folder):
    assert init(*(path for path in folder.iterdir() if path.stem != "labels")) == Rubric()


def test_settings_are_not_overwritten(init, tmp_path, capsys):
    assert init(*COURSE) == init(*COURSE)
    settings = tmp_path / "w" / "peerbrief.toml"
    settings.write_text('[form]\npaper = "a4"\n')
    assert init(*COURSE).self_ratings and load_settings(settings).form.paper == "a4"
    settings.write_text("[rubric]\nlevels = 1\n")
    assert init(*COURSE) is None
    assert settings.read_text() == "[rubric]\nlevels = 1\n"


def test_worded_answers_and_points(init, survey):
    rubric = init(
        *survey(
            {
                "{} listens to others": ["Agree", "Neutral", "Strongly agree"],
                "{}": ["Disagree", "Agree"],
                "Divide 100 points among your team [{}]": [20, 25, 15],
                "How could {} improve?": ["Be on time.", "Talk more."],
                "Private comments on {} for the instructor": ["Never came."],
            }
        )
    )
    assert [(q.name, q.labels or q.bounds) for q in rubric.scales.values()] == [
        ("Listens to others", AGREE),
        ("Score", AGREE),
        ("Divide 100 points among your team", (0, 100)),
    ]
    assert [(q.side, q.private) for q in rubric.texts.values()] == [("negative", False), (None, True)]


def test_what_would_give_a_wrong_number_is_asked(init, survey, tmp_path, capsys):
    files = survey({"Effort [{}]": ["Star", "Passenger", "Solid"], "How often was {} late?": [1, 1, 2, 5]})
    assert init(*files) is None
    assert "--answer" in capsys.readouterr().err and not (tmp_path / "w").exists()
    effort, late = init(*files, "--answer", "1 2 3", "--answer", "low").questions
    assert (effort.labels, late.best) == (("Passenger", "Solid", "Star"), "low")


def test_an_assumption_and_a_small_team_are_stated(init, survey, tmp_path, capsys):
    (tmp_path / "roster.csv").write_text("".join(COURSE[0].read_text().splitlines(keepends=True)[:-1]))
    assert init(tmp_path / "roster.csv", survey({"Effort [{}]": [2, 3, 4]})[1]).scales["effort"].high == 5
    said = capsys.readouterr().out
    assert "Assumed: 5" in said and "Teams of three or fewer get no forms" in said
