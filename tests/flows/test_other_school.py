import re
import tomllib

import pdfplumber
from harness import roster
from peerbrief.schemas.settings import Settings, load_settings

SETTINGS = """
[rubric]
traits = ["grit", "candor", "teamwork", "planning"]
marks = ["outstanding", "strong", "satisfactory", "marginal", "unsatisfactory"]
traits_per_side = 1
subject = "the cadet"
company = "Wing"
platoon = "Squadron"
squad = "Flight"
[form]
paper = "a4"
template = "our-form.html"
"""


def test_another_rubric_needs_no_code(office):
    office.configure(SETTINGS)
    template = office.root / "our-form.html"
    template.write_text('{% extends "form.html" %}{% block comments %}<h2>Advisor: {{ name }}</h2>{% endblock %}')
    marks = dict(zip("ABCDE", ["Outstanding", "strong", "satisfactory", "marginal", "unsatisfactory"], strict=True))
    sheets = [
        {"rater_id": rater, "ratee_id": ratee, "rank": rank, "assessment": marks[ratee]}
        | {"positive_trait_1": "Grit", "positive_remark_1": "SNC keeps going when the work gets hard."}
        | {"negative_trait_1": "planning", "negative_remark_1": "Starts tasks with no plan and runs out of time."}
        for rater in marks
        for rank, ratee in enumerate((id for id in marks if id != rater), 1)
    ]
    assert office.run(roster(marks), sheets).status == 0
    assert office.query("SELECT assessment, above, within, below FROM results WHERE candidate_id = 'D'") == [
        ("marginal", 0, 0, 4)
    ]
    text = office.form_text("A")
    assert all(
        part in text for part in ("Wing A · Squadron 1 · Flight 1", "Outstanding", "The cadet keeps", "Advisor: Abara")
    )
    assert not re.search(r"SNC|Marine|\bsquad\b|platoon", text, re.IGNORECASE)
    [(paragraph,)] = office.query("SELECT paragraph FROM results WHERE candidate_id = 'A'")
    assert "the cadet keeps going when things get hard" in paragraph and "The cadet should" in paragraph
    with pdfplumber.open(office.forms()["A"]) as pdf:
        assert round(pdf.pages[0].width) == 595
        lines = pdf.pages[0].extract_text().splitlines()
        assert "4 outstanding · 0 strong · 0 satisfactory · 0 marginal · 0 unsatisfactory" in lines

    template.write_text("{{ no_such_value }}")
    outcome = office("run")
    assert outcome.status == 1 and "our-form.html" in outcome.text and "no_such_value" in outcome.text


def test_init_writes_every_setting_and_overwrites_nothing(office):
    assert office("init").status == 0
    assert load_settings(office.workspace.settings) == Settings()
    uncommented = tomllib.loads(
        re.sub(r"(?m)^# (\w+ = )", r"\1", office.workspace.settings.read_text(encoding="utf-8"))
    )
    Settings.model_validate(uncommented)
    assert {name: set(section) for name, section in uncommented.items()} == {
        name: set(section) for name, section in Settings().model_dump().items()
    }
    assert office("init").status == 2
