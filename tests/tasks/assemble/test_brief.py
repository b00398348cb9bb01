import pytest
from peerbrief.tasks.assemble.brief import squad_brief
from results import STANDING

FLAGS = ("risk_to_life", "open_concerns", "below_standard", "free_rider", "self_view", "factor")


@pytest.mark.parametrize("was", range(1, 9))
@pytest.mark.parametrize(("fall", "why"), [(3, None), (4, "Large fall in rank")])
def test_a_fall_of_a_third_of_the_squad_is_large_wherever_it_starts(was, fall, why):
    person = STANDING | dict.fromkeys(FLAGS) | {"rank": was + fall, "squad_size": 12}
    form = {"earlier": {"lines": [], "rank": was, "squad_size": 12, "transferred": False}}
    assert squad_brief([person], {"A": form}, [], [])["entries"][0]["why"] == why
