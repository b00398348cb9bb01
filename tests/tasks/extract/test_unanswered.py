import pytest
from peerbrief.tasks.extract.unanswered import unanswered_questions

KEY = "Who has the key to the test lab?"


def found(*lines):
    said = (line.split(": ", 1) for line in lines)
    turns = [{"turn": n, "speaker": who or None, "text": text} for n, (who, text) in enumerate(said)]
    return unanswered_questions(turns)


@pytest.mark.parametrize(
    "after",
    [
        ["Bo: Anyway, the poster is late."],
        ["Bo: No idea.", "Cy: Me neither.", "Ana: Okay. Moving on."],
        ["Ana: Anyone?", "Bo: Let's talk about the poster."],
        ["Bo: Is the poster at the print shop?", "Cy: Yes."],
        ["Bo: Um."],
        ["Bo: Moving on.", f"Ana: {KEY}", "Bo: Next item, the poster."],
    ],
)
def test_a_question_that_is_passed_over_is_quoted_once(after):
    assert found("Bo: We start at nine.", f"Ana: One thing. {KEY}", *after) == [(1, KEY)]


def test_a_question_of_time_that_gets_another_subject():
    asked = "Ana: When is the retest?"
    assert found(asked, "Bo: My boots are soaked from the creek.", "Cy: Mine too.") == [(0, "When is the retest?")]
    assert not found(asked, "Bo: The sergeant has us down for Friday.") and not found(asked, "Bo: At chow.")


@pytest.mark.parametrize(
    "lines",
    [
        [f"Ana: {KEY}", "Bo: Diego.", "Ana: Moving on."],
        [f"Ana: {KEY}", "Bo: No idea.", "Cy: Walsh does.", "Ana: Moving on."],
        [f"Ana: {KEY}", "Bo: Did you ask them at reception?", "Ana: Yes."],
        [f"Ana: {KEY} I do, so come to me.", "Bo: Moving on."],
        [f"Ana: {KEY}", "Bo: Moving on.", *["Ana: The poster is late."] * 9, "Cy: I have the lab key."],
        ["Ana: Is the poster printed?", "Bo: Mm-hmm.", "Ana: Moving on."],
        ["Ana: Could you print the poster?", "Bo: Moving on."],
        ["Ana: Are there any other questions?", "Bo: Moving on."],
        ["Bo: Thanks, all.", "Ana: Does anybody have a dollar?"],
        ["Bo: Thanks, all.", "Ana: Are those sandwiches for the crew or the victims?"],
        [f": {KEY}", ": Anyway, Diego does."],
    ],
)
def test_no_other_question_is(lines):
    assert not found(*lines)
