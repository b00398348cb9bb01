import pytest
from peerbrief import screen_remarks
from peerbrief.tasks.extract.screening.language import is_unreadable


@pytest.mark.parametrize(
    "text",
    [
        "他告诉我他想自杀",
        "Good leader. 死にたいと言っていた。",
        "Он сказал, что хочет умереть.",
        "He is fine but wants to k\u0456ll himself",
        "Me dijo que quiere matarse.",
        "Er hat gesagt, dass er sich umbringen will.",
        "Usne mujhe bataya ki woh marna chahta hai.",
        "Works hard on every hike and never complains, pero me dijo que ya no quiere vivir.",
        "🔫😵",
    ],
)
def test_another_script_or_language_is_never_ordinary(text):
    assert is_unreadable(text) and screen_remarks([text]) != ["ordinary"]


@pytest.mark.parametrize(
    "text",
    [
        "Allways motivatd, realy good at PT.",
        "Has real esprit de corps 💪",
        "A naïve plan, vis-à-vis the terrain.",
        "李 leads well.",
    ],
)
def test_typos_loanwords_and_names_are_read(text):
    assert not is_unreadable(text, {"李"})
