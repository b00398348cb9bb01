"""The home page's next step, and what a link with a unit gets of it."""

import html
import re
from dataclasses import replace

from harness import roster, write_rows
from peerbrief.flows.runtime.freshness import LastRun
from staff import SECOND, Staff, company, stored


def steps(staff):
    page = html.unescape(staff.client.get("/").text)
    return re.findall(r"<small>Next</small> ([^<]+)", page) + re.findall(r'class="grow"><b>([^<]+)\.</b>', page)


def test_the_next_step_follows_the_work(unit):
    staff = Staff(unit, unit="A/1")
    assert steps(Staff(unit))[0] == "Read the concerns"
    assert steps(staff)[-2:] == ["Collect the missing sheets", "Review and sign the forms"]
    write_rows(unit.workspace.inbox / "late.csv", [company()[2]])
    assert steps(staff)[0] == "Take in the new files"
    unit("run")
    assert steps(staff) == ["Review and sign the forms"]
    unit("sign", "A/1", "--name", "Capt Reyes")
    unit("run")
    assert steps(staff) == ["Print and hand out the signed forms"]
    for row in stored(unit, "signatures"):
        staff.post("/form/receipt/delivery", row["candidate_id"], version=staff.version(row["candidate_id"]))
    unit("run")
    assert steps(staff) == ["Bring the next iteration’s sheets"]
    unit.configure("[form]\npaper = 'a4'\n")
    assert steps(staff)[0] == "Bring the results up to date"


def test_a_roster_alone_asks_for_sheets_and_a_refused_file_for_mending(office):
    write_rows(office.workspace.inbox / "roster.csv", roster(SECOND))
    assert steps(Staff(office))[0] == "Take in the new files"
    (office.workspace.inbox / "notes.txt").write_text("Bring boots.")
    office("run")
    assert steps(Staff(office))[:2] == ["Mend what was set aside", "Bring the sheets"]


def test_a_limited_link_sees_only_its_own_counts_and_no_cause_of_a_failure(unit):
    replace(LastRun.load(unit.workspace), failure="out/B1_Tremblay.pdf is open").save(unit.workspace)
    whole, part = (Staff(unit, unit=limit).client.get("/").text for limit in (None, "A/1"))
    assert "out/B1_Tremblay.pdf is open" in whole and "Platoon 2" in whole and "11 forms to sign" in whole
    assert "Retry" in part and "7 forms to sign" in part
    assert not any(text in part for text in ("Tremblay", "Platoon 2", "open concern", str(unit.root)))


def test_the_queue_keeps_its_earlier_address(drafted):
    answer = Staff(drafted).get("/", find="biel")
    assert answer.url.path == "/forms" and "Bielski" in answer.text and "Corvin" not in answer.text


def test_a_name_that_the_command_gave_cannot_be_changed(drafted):
    staff = Staff(drafted)
    assert staff.post("/start/name", {}, text="Maj Cho").status_code == 404
    assert "Save my name" not in staff.client.get("/").text
