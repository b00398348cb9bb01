"""When a signed form is to amend, and that everything shows it as it was signed until then."""

import json
import re

import pytest
from harness import agreeing, own_words, pdf_pages, roster, sheet
from staff import Staff, form_of

SQUAD = {"company": "A", "platoon": "1", "squad": "1"}


def to_amend(office):
    """By the page, which must agree with `status` and the queue."""
    found = [id for id in "ABCDEF" if form_of(office, id).to_sign]
    assert (
        office.status()["iterations"][0]["to_amend"] == Staff(office).get("/forms").text.count("To amend") == len(found)
    )
    return found


def correct(office, name, **cells):
    office("reopen", "A/1")
    [row] = own_words([sheet("A", "B", 1)])
    assert office("run", office.file(name, [row | cells])).status == 0


def test_one_corrected_mark_amends_one_form_which_staff_can_keep_as_signed(signed_squad):
    office, staff = signed_squad, Staff(signed_squad)
    correct(office, "fix.csv", assessment="below")
    assert to_amend(office) == ["B"] and "differs from the signed form in the marks." in staff.read("B")
    assert staff.post("/form/keep", "B", version="0.0.old").status_code == 409
    assert staff.post("/form/keep", "B", version=staff.version("B")).status_code == 200
    assert to_amend(office) == [] and "0 above · 5 within · 0 below" in staff.read("B")
    office("run", "--force")
    assert to_amend(office) == [] and "Kept version 1 as signed" in staff.read("B")

    correct(office, "again.csv", assessment="above")
    assert to_amend(office) == ["B"]
    assert office("sign", "A/1/1", "--keep").status == 0 and to_amend(office) == []
    assert office("sign", "A/1/1", "--keep").status == 2


def test_other_wording_amends_nothing_but_an_edit_or_a_corrected_quote_does(signed_squad):
    office, staff = signed_squad, Staff(signed_squad)
    signed_text = form_of(office, "C").signed_content["paragraph"]
    office.configure('[paragraph]\nmethod = "thesis"\n[text]\nquotes = "thesis"\n')
    assert office("run").status == 0 and to_amend(office) == []
    assert form_of(office, "C").content["paragraph"] != signed_text and signed_text in staff.read("C")

    staff.edit("C", "comment", text="Lead the next hike.")
    office("run")
    assert to_amend(office) == ["C"]
    staff.edit("C", "undo")
    office("reopen", "A/1")
    reworded = [row | {"negative_remark_1": "Interrupts others."} for row in own_words(agreeing("ABCDEF"))]
    office("run", office.file("fix.csv", [row for row in reworded if row["ratee_id"] == "D"]))
    assert to_amend(office) == ["D"]


def on_dashboard(office):
    page = next(office.root.glob("out/*/*/dashboard.html")).read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])
    columns, *rows = data["tables"]["people"]
    people = [dict(zip(columns, row, strict=True)) for row in rows]
    counted = {mark["mark"] for mark in data["marks"]}
    return {p["candidate_id"]: p["squad"] for p in people if p["status"] == "signed" and p["assessment"] in counted}


@pytest.mark.parametrize("change", ["transfer", "dropout", "renamed marks"])
def test_everything_agrees_on_the_signed_forms_after(signed_squad, change):
    office = signed_squad
    office("reopen", "A/1")
    if change == "renamed marks":
        spellings = '{ above = "high", within = "mid", below = "low" }'
        office.configure(f'[rubric]\nmarks = ["high", "mid", "low"]\nspellings = {spellings}\n')
        office("run")
        assert to_amend(office) == []
    else:
        cells = {"squad": 2} if change == "transfer" else {"status": "dropped"}
        office("run", office.file("change.csv", [roster("ABCDEF")[2] | cells | {"iteration": 1}]))
        assert to_amend(office) == list("ABDEF")
    expected, staff = dict.fromkeys("ABCDEF", "1"), Staff(office)
    assert dict(office.query("SELECT candidate_id, squad FROM results WHERE status = 'signed'")) == expected
    assert on_dashboard(office) == expected and office.status()["iterations"][0]["signed"] == 6
    assert "6 of 11 forms signed" in staff.get("/forms").text and "id=C&" in staff.get("/squad", **SQUAD).text
    (office.folder / "page.pdf").write_bytes(staff.get("/squad.pdf", **SQUAD).content)
    assert pdf_pages(office.folder / "page.pdf") == pdf_pages(next(office.root.glob("out/**/A-1-1.pdf")))


@pytest.mark.parametrize("removal", ["purge", "withdraw"])
def test_removing_a_rater_after_signing_does_not_single_out_their_words(signed_squad, removal):
    office = signed_squad
    if removal == "purge":
        office("purge", "--person", "A", "--yes")
    else:
        office("withdraw", "--rater", "A", "--reason", "Coerced"), office("reopen", "A/1"), office("run")
    assert office.query("FROM quotes WHERE candidate_id < 'G' AND text LIKE '%hike%'")
    assert office.query("FROM quotes ANTI JOIN remarks USING (candidate_id, text)") == []
    assert (
        office.query("FROM remarks ANTI JOIN quotes USING (candidate_id, text) WHERE candidate_id IN ('B', 'C')") == []
    )
