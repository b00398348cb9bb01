import hashlib
import json
import re

import pytest
from harness import agreeing, pdf_pages, roster, write_rows
from peerbrief.flows.request import Request
from peerbrief.sql.store import open_store
from staff import CONCERN, Staff, company, copy_of, form_of, stored

FIRST_SQUAD = {"company": "A", "platoon": "1", "squad": "1"}


@pytest.fixture(scope="module")
def signed_once(drafted, new_office):
    office = copy_of(drafted, new_office)
    outcome = office("sign", "A/1/1", "--name", "Capt <Reyes>")
    assert outcome.status == 0 and outcome.text.count("Signed by") == 7 and "7 signed" in outcome.text
    assert "6 of 7 raters are done" in outcome.text
    return office


@pytest.fixture
def signed(signed_once, new_office):
    return copy_of(signed_once, new_office)


def as_signed(office):
    """All that candidates and analysts get of the first squad."""
    tables = ("results", "top_traits", "quotes", "sentences", "mark_counts", "trait_counts")
    return (
        [office.query(f"FROM {name} WHERE candidate_id LIKE 'A%'") for name in tables],
        {id: path.read_bytes() for id, path in office.forms().items() if id.startswith("A")},
        [page for page in pdf_pages(next(office.root.glob("out/**/A-1-1.pdf"))) if "is blank" not in page],
    )


def test_signing_freezes_the_pdf_names_the_signer_and_closes_the_squad(signed_once):
    text, [signature] = signed_once.form_text("A1"), form_of(signed_once, "A1").versions
    assert "DRAFT" not in text and re.search(r"Signed by Capt <Reyes> on \d{4}-\d\d-\d\d", text)
    for where in ("file", "path"):
        assert hashlib.sha256((signed_once.root / signature[where]).read_bytes()).hexdigest() == signature["sha256"]
    assert "DRAFT" not in " ".join(as_signed(signed_once)[2]) and "DRAFT" in signed_once.form_text("B2")
    assert signed_once.query("SELECT DISTINCT platoon, status FROM results ORDER BY 1") == [
        ("1", "signed"),
        ("2", "draft"),
    ]
    assert signed_once.query("SELECT platoon FROM participation WHERE closed") == [("1",)]
    assert signed_once("verify").status == 0 and "Signed already" in signed_once("sign", "A/1").text


def test_a_late_sheet_changes_nothing_signed_until_an_amendment_that_warns_of_its_writer(signed):
    before, staff = as_signed(signed), Staff(signed)
    signed("run", signed.file("late.csv", [company()[2]]))
    assert as_signed(signed) == before and not form_of(signed, "A1").to_sign

    signed("reopen", "A/1/1")
    assert "to amend" in signed("run").text
    assert as_signed(signed) == before and "marzipan" not in signed.published_text()
    assert "To amend" in staff.get("/forms").text and "only one rater's sheet apart" in staff.read("A1")
    assert "needs a reason" in staff.sign("A1").json()["error"]
    assert "one rater's sheet" in staff.sign("A1", reason="A late sheet").json()["error"]

    amend = ("sign", "--candidate", "A1", "--reason", "A late sheet", "--accept-disclosure")
    unread = signed(*amend)
    assert unread.status == 2 and "marzipan" not in unread.text
    assert signed(*amend, "--code", re.search(r"--code (\w+)", unread.text)[1]).status == 0
    assert (
        "Version 2" in signed.form_text("A1") and staff.get("/form.pdf", id="A1", version=1).content == before[1]["A1"]
    )
    assert signed.query("SELECT raters, below, status FROM results WHERE candidate_id = 'A1'") == [(6, 1, "signed")]
    assert "8" in signed("verify").text


def test_what_was_signed_outlasts_settings_templates_the_roster_and_the_sheets(signed):
    before, (people, _, _) = as_signed(signed), company()
    (signed.root / "form.html").write_text("<p>{{ name }} anew</p>", encoding="utf-8")
    signed.configure('[form]\ntemplate = "form.html"\nschool = "Elsewhere"\n[rubric]\ntraits_per_side = 4')
    signed("reopen", "A/1/1")
    people[0]["status"], people[1]["platoon"] = "dropped", 2
    signed("run", signed.file("roster.csv", people), "--force")
    assert as_signed(signed) == before and "anew" in signed.form_text("B2")

    report = signed("purge", "--file", "sheets.csv", "--yes")
    assert report.status == 0 and "A2_Bielski-v1.pdf" in report.text.partition("Out of reach")[2]
    assert as_signed(signed) == before and signed("verify").status == 0
    assert Staff(signed).get("/form.pdf", id="A1").content == before[1]["A1"]


def test_signing_refuses_a_draft_that_is_out_of_date_or_was_not_the_one_read(unit):
    staff, late = Staff(unit), unit.workspace.inbox / "late.csv"
    staff.edit("A2", "comment", text="Not in out/ yet.")
    assert "not the latest" in unit("sign", "--candidate", "A2").text
    assert "code is not among" in unit("sign", "--candidate", "A3", "--code", "00000000").text
    write_rows(late, [company()[2]])
    assert "waiting in the inbox" in staff.sign("A1").json()["error"] and unit("sign", "A/1").status == 2
    unit("run", "--stage", "ingest")
    assert "have changed since" in staff.sign("A1").json()["error"]
    assert not stored(unit, "signatures") and not stored(unit, "closures")


def test_a_form_signed_during_a_scheduled_run_comes_out_of_it_signed(unit, monkeypatch):
    unit.prefect_host()  # Prefect reads its settings when it is imported, so the server comes first.
    from peerbrief.flows.results.iteration import IterationResults

    staff, save = Staff(unit), IterationResults.save
    staff.edit("A1", "comment", text="Edited while a sheet is owed.")

    def sign_first(*arguments):
        assert staff.sign("B2").status_code == 200
        save(*arguments)

    monkeypatch.setattr(IterationResults, "save", sign_first)
    assert unit.run_flow(unit.workspace, Request(take_in=False, scheduled=True)) is None
    assert "Signed by" in unit.form_text("B2") and "a sheet is owed" in unit.form_text("A1")
    assert unit.query("SELECT candidate_id FROM results WHERE status = 'signed'") == [("B2",)]


def test_a_concern_blocks_its_form_until_someone_records_what_was_done(unit):
    staff = Staff(unit)
    assert "concern is open" in staff.sign("B1").json()["error"] and staff.sign("B2").status_code == 200
    assert "DRAFT" not in unit.form_text("B2")
    listed = unit("concerns").text
    assert listed.count("OPEN") == 2 and CONCERN not in listed
    for left, concern in zip((1, 0), re.findall(r"\[(\w+)\]", listed), strict=True):
        assert staff.post("/concern/action", {}, target=concern, text=" ").status_code == 400
        assert unit("concerns", concern, "--done", "Told the company commander").status == 0
        assert json.loads(unit("status", "--json").text)["concerns"] == left
    assert staff.sign("B1").status_code == 200


def test_a_squad_is_signed_whole_or_not_at_all_and_agrees_with_the_warehouse_after_a_rater_left(unit):
    staff, second = Staff(unit), FIRST_SQUAD | {"platoon": "2"}
    versions = dict(re.findall(r'data-candidate="(\w+)" value="([^"]+)"', staff.get("/squad", **second).text))
    assert list(versions) == ["B2", "B3", "B4"]
    assert staff.post("/squad/sign", second, versions=versions | {"B4": "0.0.old"}).status_code == 409
    assert not stored(unit, "signatures")
    assert staff.post("/squad/sign", second, versions=versions).status_code == 200
    assert staff.get("/squad.pdf", **second).content.startswith(b"%PDF")
    [row] = unit.query("SELECT rank, squad_size, raters, within FROM results WHERE candidate_id = 'B2'")
    assert row == (2, 4, 4, 4)
    for text in (staff.read("B2"), unit.form_text("B2")):
        assert "2 of 4" in text and "0 above · 4 within · 0 below" in text


def test_delivery_and_rebuttal_are_recorded_for_signed_forms_only(signed):
    staff = Staff(signed)
    assert staff.post("/form/receipt/delivery", "B2").status_code == 400
    staff.post("/form/receipt/delivery", "A2", text="By hand")
    staff.post("/form/receipt/rebuttal", "A2", text="I <disagree>.")
    assert "I <disagree>." in staff.read("A2") and "1 delivered" in staff.get("/forms").text
    assert [(row["kind"], row["version"]) for row in stored(signed, "receipts")] == [("delivery", 1), ("rebuttal", 1)]


def test_a_receipt_from_an_older_page_is_refused_and_a_wrong_one_can_be_taken_back(signed):
    staff = Staff(signed)
    old = staff.version("A2")
    staff.edit("A2", "comment", text="Amended.")
    assert staff.post("/form/receipt/delivery", "A2", version=old).status_code == 200  # Still version 1.
    assert staff.sign("A2", reason="A comment").status_code == 200
    for kind in ("delivery", "rebuttal"):
        assert staff.post(f"/form/receipt/{kind}", "A2", version=old, text="Wrong.").status_code == 409
        assert staff.post(f"/form/receipt/{kind}", "A2", version=staff.version("A2"), text="Wrong.").status_code == 200
    assert "1 delivered" in staff.get("/forms").text and "Rebuttal<" in staff.get("/forms").text

    for target in re.findall(r'/form/retract" data-target="([^"]+)"', staff.read("A2"))[1:]:
        assert [staff.post("/form/retract", "A2", target=target).status_code for _ in range(2)] == [200, 409]
    assert "0 delivered" in staff.get("/forms").text and "Rebuttal<" not in staff.get("/forms").text
    assert "Delivery of version 1" in staff.read("A2") and "Delivery of version 2" not in staff.read("A2")
    assert "Took back a rebuttal of version 2" in staff.read("A2") and len(stored(signed, "receipts")) == 5
    staff.post("/form/receipt/delivery", "A2")
    assert "1 delivered" in staff.get("/forms").text


def test_a_squads_pdf_has_drafts_only_on_request(unit, tmp_path):
    def text(**more):
        (tmp_path / "squad.pdf").write_bytes(staff.get("/squad.pdf", **FIRST_SQUAD, **more).content)
        return " ".join(pdf_pages(tmp_path / "squad.pdf"))

    staff = Staff(unit)
    assert "No form is signed" in staff.get("/squad.pdf", **FIRST_SQUAD).json()["error"]
    assert "No form is signed" in staff.get("/squad", **FIRST_SQUAD).text
    staff.sign("A2")
    assert "Bielski" in text() and "DRAFT" not in text() and "Corvin" not in text()
    assert all(part in text(drafts=1) for part in ("Signed by", "DRAFT", "Corvin"))


def test_verify_names_what_is_missing_or_altered_and_a_run_copies_out_no_altered_file(signed):
    one, two, three, four = (form_of(signed, id).signed for id in ("A1", "A2", "A3", "A4"))
    (signed.root / one["file"]).unlink()
    (signed.root / two["file"]).write_bytes(b"%PDF forged")
    (signed.root / three["path"]).write_bytes(b"%PDF forged")
    with open_store(signed.workspace) as store:
        store.connection.execute("UPDATE signatures SET made_by = 'Another' WHERE candidate_id = 'A4'")
    outcome = signed("verify")
    assert outcome.status == 1
    assert outcome.text.splitlines()[:4] == [
        f"{three['path']}: altered",
        f"{one['file']}: missing",
        f"{two['file']}: altered",
        f"{four['file']}: its record in the store was altered",
    ]
    assert signed("run").status == 1
    assert all("Signed by" in signed.form_text(id) for id in ("A1", "A2", "A3"))


def test_purging_a_person_erases_their_signed_forms_and_keeps_their_squadmates(signed):
    Staff(signed).edit("A2", "comment", text="A quokka comment.")
    kept, files = signed.forms()["A3"].read_bytes(), lambda: sorted(signed.root.glob("private/signed/**/*.pdf"))
    trial = signed("purge", "--person", "A2").text
    assert "1 signed PDF" in trial and "A3_Corvin-v1.pdf" in trial.partition("Out of reach")[2] and len(files()) == 7
    assert signed("purge", "--person", "A2", "--yes").status == 0
    assert len(files()) == 6 and "A2" not in signed.forms() and signed.forms()["A3"].read_bytes() == kept
    assert b"quokka" not in signed.workspace.store.read_bytes() and signed("verify").status == 0
    assert signed("purge", "--cycle", "1", "--yes").status == 0
    assert not files() and not stored(signed, "signatures") and not signed.forms()


def test_purging_a_person_takes_their_name_out_of_what_staff_wrote_about_others(unit):
    staff = Staff(unit)
    staff.edit("A2", "comment", text="Learn from Candidate Wexford, and from Ulloa.")
    staff.edit("A2", "assessment", text="below", reason="Wexford's report.")
    staff.edit("A3", "paragraph", text="Wexford sets the example.")
    assert staff.sign("A3").status_code == 200
    assert staff.post("/form/receipt/rebuttal", "A3", text="Ask Wexford.").status_code == 200
    purged = unit("purge", "--person", "B4", "--yes")
    assert purged.status == 0 and "A3_Corvin-v1.pdf" in purged.text.partition("Out of reach")[2]
    assert "Learn from Candidate X, and from Ulloa." in staff.read("A2") and "To amend" in staff.read("A3")
    assert "Wexford" not in str([stored(unit, "edits"), stored(unit, "receipts")])
    assert unit("verify").status == 0


def test_a_purge_does_not_make_the_inbox_seem_new_and_so_block_signing(office):
    write_rows(office.workspace.inbox / "second.csv", agreeing("ABCDE", 2))
    office.run(roster("ABCDE"), agreeing("ABCDE"))
    purged = office("purge", "--person", "E", "--yes")
    assert purged.status == 0 and "Not taken in yet" not in purged.text
    assert office("sign", "--candidate", "A").status == 0


def test_drafts_made_under_another_rubric_wait_for_a_run(unit):
    staff = Staff(unit)
    staff.edit("A2", "assessment", text="below", reason="Seen by staff.")
    assert "Below standard<" in staff.read("A2")
    unit.configure('[rubric]\nmarks = ["high", "mid", "low"]\n[form]\nkind = "short"\n')
    assert unit("sign", "A/1").status == 2
    assert "have changed since this draft" in staff.read("A2")
