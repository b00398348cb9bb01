"""The Take away page and its files."""

import io
import re
import zipfile
from urllib.parse import unquote

import openpyxl
import pytest
from browsing import answer_held_back, idle_runs, settle
from harness import pdf_pages, roster
from icalendar import Calendar
from peerbrief.app.review.access import Link
from peerbrief.app.review.attachments import attachment, file_name
from peerbrief.app.review.server import serving
from peerbrief.sql.unit_warehouse import table_names
from playwright.sync_api import expect
from staff import Staff, stored

FIRST_SQUAD, SECOND_SQUAD = ({"company": "A", "platoon": platoon, "squad": "1"} for platoon in "12")
WHEN = "cycle-1_iteration-1"
OF_THE_SECOND = re.compile(r"Tremblay|Ulloa|Vasquez|Wexford|Yamada|\bB[1-5]\b|quarry|second-2026|A/2")
PRIVATE = re.compile("marmalade|secret-2026")


def name_of(answer):
    assert answer.status_code == 200, answer.text
    return unquote(answer.headers["content-disposition"].partition("UTF-8''")[2])


def unzipped(answer):
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def text_of(name, content):
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return " ".join(f"{each} {text_of(each, archive.read(each))}" for each in archive.namelist())
    if name.endswith(".xlsx"):
        return str([list(tab.values) for tab in openpyxl.load_workbook(io.BytesIO(content))])
    return " ".join(pdf_pages(io.BytesIO(content))) if name.endswith(".pdf") else content.decode()


def read(answer):
    return text_of(name_of(answer), answer.content)


@pytest.mark.parametrize("text", ['a"b\r\nX: y', "../../up", "Núñez; 李", "CON", "long" * 200])
def test_any_text_gives_a_name_that_is_safe_in_a_header_and_on_a_disk(text):
    name = file_name(text, "form", ending="pdf")
    assert name.endswith(".pdf") and len(name.encode()) < 255 and not re.search(r'["/\\:;\r\n]', name)
    header = attachment(b"", name).headers["content-disposition"]
    assert header.isascii() and unquote(header.partition("UTF-8''")[2]) == name


def test_only_signed_forms_that_still_hold_are_handed_out(debriefed):
    staff = Staff(debriefed)
    form, packet = staff.get("/download/form", id="A2"), staff.get("/download/packet", **FIRST_SQUAD, forms=2)
    assert name_of(form) == f"A2_Bielski_{WHEN}.pdf" and form.content == debriefed.forms()["A2"].read_bytes()
    assert name_of(packet) == f"signed-packet_A-1-1_{WHEN}.pdf"
    assert all(name in read(packet) for name in ("Bielski", "Corvin")) and "DRAFT" not in read(packet)
    assert list(unzipped(staff.get("/download/forms", **FIRST_SQUAD))) == ["A2_Bielski.pdf", "A3_Corvin.pdf"]
    assert "2 of 7 forms ready" in staff.get("/downloads").text
    assert staff.get("/download/form", id="A4").status_code == 409

    staff.edit("A3", "comment", text="Amended.")
    assert staff.get("/download/form", id="A3").status_code == 409
    assert staff.get("/download/packet", **FIRST_SQUAD, forms=2).status_code == 409
    assert "Corvin" not in read(staff.get("/download/packet", **FIRST_SQUAD, forms=1))
    page = staff.get("/downloads").text
    assert "1 of 7 forms ready" in page and "1 to amend" in page and "not ready" in page
    for path in ("/download/dashboard", "/download/table"):
        assert "out of date" in staff.get(path, name="results", format="csv").json()["error"]


def test_the_other_files_have_their_names_and_private_talks_only_on_request(debriefed_once):
    staff, excel = Staff(debriefed_once), {"noun": "item", "format": "xlsx"}
    for path, asked, name, part in (
        ("blanks", {"iteration": 2, "unit": "A/2"}, "blank-sheets_A-2_cycle-1_iteration-2.zip", "Ulloa"),
        ("brief", {"unit": "A/2/1"}, f"STAFF-ONLY_brief_A-2-1_{WHEN}.html", "Tremblay"),
        ("dashboard", {}, f"STAFF-ONLY_dashboard_{WHEN}.html", "Tremblay"),
        ("table", {"name": "signatures", "format": "xlsx"}, "STAFF-ONLY_signatures.xlsx", "Capt Reyes"),
        ("table", {"name": "ranks_by_company", "format": "csv"}, "STAFF-ONLY_ranks_by_company.csv", "Bielski"),
        ("findings", excel, "action-items.xlsx", "second-2026"),
        ("findings", excel | {"private": 1}, "PRIVATE_action-items.xlsx", "secret-2026"),
        ("findings", {"noun": "point", "format": "csv"}, "debrief-points.csv", "first-2026"),
        ("calendar", {}, "due-dates.ics", "DTSTART;VALUE=DATE:20261016"),
        ("reports", {}, "debrief-reports.zip", "second-2026-10-14.pdf"),
        ("report", {"talk": "secret-2026-10-14"}, "PRIVATE_report_secret-2026-10-14.pdf", "Bielski"),
    ):
        answer = staff.get(f"/download/{path}", **asked)
        assert name_of(answer) == name and part in (text := read(answer)), name
        assert name.startswith("PRIVATE") or not PRIVATE.search(text), name
    on_disk = debriefed_once.root / "out/1/iteration-1/dashboard.html"
    assert staff.get("/download/dashboard").content == on_disk.read_bytes()
    dated = {row["item_id"] for row in stored(debriefed_once, "action_items") if row["due"]}
    private = {row["item_id"] for row in stored(debriefed_once, "action_items") if PRIVATE.match(row["transcript_id"])}
    assert len(Calendar.from_ical(staff.get("/download/calendar").content).walk("VEVENT")) == len(dated - private)
    for path, asked in (
        ("table", {"name": "rankings", "format": "csv"}),
        ("blanks", {"cycle": "9"}),
        ("gradebook", {}),
    ):
        assert staff.get(f"/download/{path}", **asked).status_code == 404


def test_a_link_with_a_unit_gets_only_its_part_of_every_file_and_no_backup(debriefed):
    staff, whole = Staff(debriefed, unit="A/1"), Staff(debriefed)
    tables = [("table", {"name": name, "format": "csv"}) for name in table_names(whole=False)]
    own = [(path, {}) for path in ("blanks", "dashboard", "calendar", "reports")] + [("blanks", {"kind": "paper"})]
    own += [("findings", {"noun": noun, "format": "csv", "private": 1}) for noun in ("item", "point")]
    texts = [read(staff.get(f"/download/{path}", **asked)) for path, asked in own + tables]
    texts += [staff.get(path).text for path in ("/downloads", "/download/dashboard/view")]
    assert all("Bielski" in text for text in (*texts[:5], *texts[-2:]))
    assert not [found[0] for text in texts if (found := OF_THE_SECOND.search(text) or PRIVATE.search(text))]
    for name in ("participation", "agreement", "held_remarks"):
        assert [",A,2,1," in read(each.get("/download/table", name=name, format="csv")) for each in (staff, whole)] == [
            False,
            True,
        ]

    backup = whole.post("/download/backup", {}).json()["file"].partition("name=")[2].partition("&")[0]
    refused = [("form", {"id": "B2"}), ("forms", SECOND_SQUAD), ("packet", SECOND_SQUAD), ("brief", {"unit": "A/2/1"})]
    refused += [("table", {"name": name, "format": "csv"}) for name in ("ranks_by_company", "concern_counts", "runs")]
    for path, asked in [*refused, ("backup", {"name": backup})]:
        assert staff.get(f"/download/{path}", **asked).status_code == 404, path
    assert staff.get("/download/blanks", unit="A/2").status_code == 400
    assert staff.post("/download/backup", {}).status_code == 404 and "ackup" not in staff.get("/downloads").text


def test_a_roster_alone_gives_blank_sheets(office):
    assert office("run", office.file("roster.csv", roster("ABCD"))).status == 0
    staff = Staff(office)
    page = staff.client.get("/downloads").text
    assert "1 (next)" in page and "No forms yet" in page and "no results yet" in page
    assert len(unzipped(staff.get("/download/blanks"))) == 4
    assert "no results yet" in staff.get("/download/dashboard").json()["error"]
    assert "no talks here yet" in staff.get("/debriefs").text


def test_an_impatient_user_gets_each_file_once_and_a_backup_that_restores(debriefed, new_office, page):
    link, saved = Link("Capt Reyes"), []
    page.on("download", lambda download: saved.append(download))
    with serving(debriefed.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port).replace("/?", "/downloads?"))
        with page.expect_popup() as opened:
            page.get_by_role("link", name="Open the dashboard").click()
        expect(opened.value.locator("body")).to_contain_text("Bielski", use_inner_text=True)
        opened.value.close()

        squad = page.locator("#squad-1")
        with page.expect_download(), answer_held_back(page, "/download/packet"):
            squad.get_by_role("link", name="Print packet").dblclick()
            squad.get_by_role("link", name="Print packet").click()
            expect(squad.locator(".outcome")).to_have_text("Preparing…")
        expect(squad.locator(".outcome")).to_contain_text("Downloaded")

        with page.expect_download(), answer_held_back(page, "/download/backup"):  # The page is left meanwhile.
            page.get_by_role("button", name="Make a backup").dblclick()
            page.get_by_role("link", name="Choose one").click()
            settle(page)
        expect(page.locator("#toast")).to_contain_text("Move it to another disk")
        backup = saved[-1].path()
        page.go_back()

        expect(squad).to_contain_text("2 of 7 forms ready")
        Staff(debriefed, "Lt Park").edit("A3", "comment", text="Amended.")
        squad.get_by_role("link", name="Zip of forms").click()
        expect(squad.locator(".outcome")).to_contain_text("Nothing was downloaded")
        expect(squad).to_contain_text("1 to amend")
    [kept] = debriefed.workspace.backups.iterdir()
    assert [each.suggested_filename for each in saved] == [f"signed-packet_A-1-1_{WHEN}.pdf", kept.name]
    restored = new_office()
    assert restored("restore", backup).status == 0 and len(stored(restored, "signatures")) == 3
