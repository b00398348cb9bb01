import pytest
from peerbrief.tasks.assemble.goals import choose_goals
from peerbrief.tasks.assemble.progress import since_last_time
from results import CATALOGUE, after, result, setup


def since(one):
    return dict(since_last_time(one, 2, setup())["earlier"]["lines"])


def goals(one):
    return [goal["text"] for goal in choose_goals(one, setup())]


def test_a_first_form_recalls_nothing():
    found = since_last_time(result(), 1, setup())
    assert found["earlier"] is None and [then["rank"] for then in found["history"]] == [5]


def test_each_weakness_has_improved_or_persists_or_is_new():
    now = result({"strong_voice": 3, "loses_gear": 2, "interrupts": 2}, raters=6, squad_size=7)
    assert since(after(now, {"too_soft": 4, "loses_gear": 5}, rank=7, assessment="below")) == {
        "Last time": "Ranked 7 of 8. Below standards.",
        "Goals set": "Do better.",
        "Improved": "Was: speaks too quietly to be heard. Now 3 of 6 say: has a strong, clear voice.",
        "Persists": "Loses or forgets gear (5 of 7 then, 2 of 6 now).",
        "New": "Interrupts and talks over others.",
    }


def test_two_cases_of_one_behaviour_are_one_matter():
    found = since(after(result({"messy": 3}), {"loses_gear": 4}))
    assert found["Persists"].startswith("Does not keep gear in order") and "New" not in found


def test_improvement_needs_two_raters_to_say_so():
    assert "2 say that it has improved" in since(after(result(), {"late": 4}, improved_for=2))["Improved"]
    assert "2 say that it has improved" in since(after(result({"late": 2}), {"late": 4}, improved_for=2))["Persists"]
    assert "Improved" not in since(after(result(), {"late": 4}, improved_for=1))
    assert "Improved" not in since(after(result({"punctual": 2}), {"late": 4, "punctual": 2}))


@pytest.mark.parametrize(
    ("now", "earlier", "heading"),
    [
        ({}, {}, "Not raised"),
        ({}, {"raised_again": True}, "Unclear"),
        ({}, {"squadmates_gone": 2}, "Unclear"),
        ({"raters": 5}, {}, "Unclear"),
        ({}, {"transferred": True, "squadmates_gone": 7}, "Unclear"),
    ],
)
def test_silence_is_reported_only_if_those_who_spoke_could_have_spoken_again(now, earlier, heading):
    found = since(after(result(**now), {"late": 3}, **earlier))
    assert set(found) == {"Last time", "Goals set", heading}
    assert ("in another squad" in found["Last time"]) == ("transferred" in earlier)


def test_nothing_is_new_beside_a_form_from_before_there_were_themes():
    assert set(since(after(result({"late": 3}), {}, goals=[]))) == {"Last time"}


def test_goals_are_for_the_main_weaknesses_and_else_for_what_the_remarks_support():
    story = {"calm": 5, "loses_gear": 4, "messy": 3, "late": 2, "harsh": 2}
    assert goals(result(story)) == [CATALOGUE["loses_gear"].goals[0], CATALOGUE["late"].goals[0]]
    assert "tact" in goals(result({"calm": 5}, negative={"tact": 3}, quoted=["tact"]))[0]
    assert goals(result({"calm": 5}, negative={"tact": 3})) == [CATALOGUE["calm"].goals[0]]
    assert len(goals(result())) == 1


@pytest.mark.parametrize("counts", [{"late": 3}, {"calm": 3}, {}])
def test_no_goal_is_set_twice_running(counts):
    one, last = result(counts), []
    for _ in range(7):
        assert (these := goals(one)) and not set(these) & set(last)
        one, last = after(one, counts, goals=these), these
