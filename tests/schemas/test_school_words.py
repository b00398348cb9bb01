import pytest
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.school_words import Words
from peerbrief.schemas.units import is_within, unit_name
from peerbrief.schemas.workspace import brief_path, packet_path
from peerbrief.tasks.render.problem_words import in_school_words
from peerbrief.tasks.validate.wording import WORDING

CLASS = Rubric(candidate="apprentice", counselor="TA", platoon="Class", squad="Team", company="Faculty").words


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("A candidate's squadmates", "An apprentice's teammates"),
        ("Squads, platoons and companies.", "Teams, classes and faculties."),
        ("Counselor’s brief, by a counselor", "TA’s brief, by a TA"),
        ("--candidate candidate_id rubric.squad /squad squadron", None),
    ],
)
def test_our_wording_in_a_school_s_words(ours, theirs):
    assert CLASS(ours) == (theirs or ours)
    assert Rubric().words(ours) == ours and Rubric().words == Words()


def test_plurals_articles_and_capitals_that_are_not_regular():
    words = Words(candidate="Midshipman", platoon="Unit", squad="NCO group")
    assert words("a platoon, a squad, candidates") == "a unit, an NCO group, Midshipmen"


def test_users_text_is_never_reworded():
    assert CLASS("No squad is in {squad}.", squad="Squad {squad}") == "No team is in Squad {squad}."
    problem = {
        "cause": "Candidate, Al is the only one in squad Mod Squad, so",
        "remedy": WORDING["squad_closed"].remedy,
    }
    worded = in_school_words(problem, CLASS)
    assert worded["cause"] == "Candidate, Al is the only one in team Mod Squad, so"
    assert "`peerbrief reopen` for the team." in worded["remedy"]


def test_levels_that_a_school_lacks_are_left_out():
    unit = ("", "ENGR 301-02", "Team 1")
    assert unit_name(unit) == "ENGR 301-02/Team 1"
    assert packet_path("1", 1, unit).endswith("/ENGR 301-02_Team 1.pdf")
    assert brief_path("1", 1, ("", "", "Team 1")).endswith("/Team 1.html")
    assert CLASS.squads(["Team 1"]) == "Team 1" and CLASS.squads(["1", "2"]) == "team 1, 2"


def test_a_typed_unit_covers_only_whole_names():
    unit = ("", "ENGR 301/02", "Team 1")
    assert all(is_within(unit, typed) for typed in ("engr 301/02", "ENGR 301/02/Team 1/", "ENGR 301/02 / Team 1"))
    assert not any(is_within(unit, typed) for typed in ("ENGR 301", "ENGR 301/02/Team", "Team 1", "", "/"))
