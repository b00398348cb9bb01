"""From nothing to signed forms in real Chromium, with the real command and its real runs, and an impatient user."""

import io
import re
import signal
from contextlib import contextmanager
from pathlib import Path

import pdfplumber
from browsing import go, press, settle
from harness import agreeing, processes_of, roster, wait_until, write_rows
from playwright.sync_api import expect
from staff import stored

LONG_SQUAD = Path(__file__).parents[2] / "data" / "long-squad"
RUN = {"timeout": 300_000}  # A bound against hanging.
DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.querySelector("#drop").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@contextmanager
def reviewing(office, page, *options):
    """Opens the first link of the command, and checks that the browser asks no other host for anything."""
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    with office.spawn("review", *options) as process:
        try:
            page.goto(process.stdout.readline().split()[-1])
            yield
        finally:
            page.goto("about:blank")
            process.send_signal(signal.SIGTERM)
        assert process.wait(60) == 0 and "failed" not in process.stdout.read()
    wait_until(lambda: not processes_of(process))
    assert all(url.startswith(("http://127.0.0.1:", "data:")) for url in asked)


def run_ends(page):
    expect(page.locator("#run")).to_be_visible()
    expect(page.locator("#run")).to_have_count(0, **RUN)
    settle(page)


def test_a_newcomer_gets_from_workbooks_to_signed_forms_across_two_restarts(office, page):
    with reviewing(office, page):
        go(page, "Bring my files")
        page.get_by_label("Choose files").set_input_files(sorted(LONG_SQUAD.glob("*.xlsx")))
        expect(page.locator("#bring-status")).to_have_text("Added 5 files. 5 files still need an answer from you.")
        expect(page.locator("#take")).to_be_disabled()
        for name, iteration in {"peer_evals_wk4": "1", "peer_evals_wk7": "2", "roster_wk7": "2"}.items():
            page.get_by_label(f"Iteration of {name}.xlsx").select_option(iteration)
        expect(page.locator(".file", has_text="6 sheets by 1 rater")).to_contain_text("Iteration 2 has none of these")

    with reviewing(office, page):
        go(page, "See them")
        page.get_by_label("Iteration of late_castellano.xlsx").select_option("2")
        expect(page.locator("#take")).to_be_enabled()
        other = page.context.new_page()
        other.goto(page.url)
        page.locator("#take").dblclick()
        expect(page.locator("#run")).to_be_visible()
        other.locator("#take").click()
        expect(other.locator("#toast")).to_contain_text("No file is waiting")
        other.close()
        page.go_back()
        expect(page.locator("#drop")).to_contain_text("Drop a roster")

    with reviewing(office, page):  # The run was cut short, and carries on unasked.
        page.get_by_label("Your name for the forms").fill("Capt Ode")
        run_ends(page)
        page.get_by_role("button", name="Save my name").click()
        expect(page.locator("summary")).to_have_text("You sign as Capt Ode")
        assert len(stored(office, "files")) == 5 and (len(office.forms(1)), len(office.forms(2))) == (8, 7)
        go(page, "Read them")
        while page.locator("[data-key=a]").count():
            press(page, "a")
            page.keyboard.insert_text("Told the company commander.")
            press(page, "Control+Enter")
        go(page, "Home")
        press(page, "n")
        for _ in range(7):
            press(page, "s", "Enter")
        expect(page.locator("main")).to_contain_text("7 of 7 forms signed")
        go(page, "Home")
        expect(page.locator("main")).to_contain_text("Iteration 2 has 7 signed forms with no record of delivery")
        go(page, "Squad 1")
        packet = page.request.get(page.url.replace("/squad?", "/squad.pdf?")).body()
    with pdfplumber.open(io.BytesIO(packet)) as pdf:
        text = " ".join(sheet.extract_text() for sheet in pdf.pages)
    assert text.count("Capt Ode") >= 7 and "DRAFT" not in text


def test_a_failed_run_says_why_and_is_retried_from_either_tab(office, page):
    files = {"roster.csv": roster("ABCD"), "<i>sheets.csv": agreeing("ABCD")}
    texts = [(name, write_rows(office.folder / "one.csv", rows).read_text()) for name, rows in files.items()]
    office.root.mkdir()
    office.workspace.out.write_text("In the way.")
    with reviewing(office, page, "--name", "Capt Reyes"):
        go(page, "Bring my files")
        page.evaluate(DROP, texts)
        expect(page.locator(".file").last).to_contain_text("<i>sheets.csv")
        # Typing goes on while another answer is saved and the page is redrawn.
        page.get_by_label("Iteration of roster.csv").evaluate(
            "field => field.dispatchEvent(new Event('change', {bubbles: true}))"
        )
        page.get_by_label("Cycle of 2 files").focus()
        page.keyboard.type("Winter 27", delay=150)
        page.keyboard.press("Enter")
        expect(page.get_by_label("Cycle of roster.csv")).to_have_value("Winter 27")
        expect(page.get_by_label("Cycle of 2 files")).to_be_focused()
        page.locator("#take").click()
        expect(page.locator("#run")).to_be_visible()
        page.reload()
        run_ends(page)
        expect(page.locator(".next")).to_contain_text(re.compile("did not finish.*out/.*cannot be written", re.DOTALL))
        office.workspace.out.unlink()
        other = page.context.new_page()
        other.goto(page.url)
        page.get_by_role("button", name="Retry").dblclick()
        expect(other.locator("#run")).to_be_visible()
        other.close()
        run_ends(page)
        expect(page.locator(".next")).to_contain_text("Iteration 1 has 4 forms to sign")
    assert len(stored(office, "runs")) == 2 and len(list(office.root.glob("out/Winter 27/*/forms/*.pdf"))) == 4


def test_the_demo_keeps_to_its_own_folder_and_its_own_tab(office, page):
    with reviewing(office, page):
        page.get_by_role("button", name="Try a university class").click()
        run_ends(page)
        demo = page.context.new_page()
        demo.goto(page.url)
        go(page, "Bring files")
        expect(page.locator("#drop")).to_be_hidden()
        page.get_by_role("link", name="Use my own files").click()
        page.get_by_label("Choose files").set_input_files(LONG_SQUAD / "roster.xlsx")
        expect(page.locator(".file")).to_contain_text("A roster of 8 candidates")
        expect(page.locator(".brand")).to_have_text("peerbrief")
        demo.reload()
        press(demo, "n", "c")
        demo.keyboard.insert_text("Practice.")
        press(demo, "Control+Enter")
        expect(demo.locator("#toast")).to_contain_text("Saved")
        demo.close()
    assert not stored(office, "edits") and not (office.root / "peerbrief-course/private/trays").exists()

    office.root = office.root / "peerbrief-course"
    with reviewing(office, page):
        page.get_by_role("link", name="Use my own files").click()
        expect(page.locator("main")).to_contain_text(str(office.root.with_name("peerbrief-own")))
    with reviewing(office, page, "--link", "One", "--link", "Two"):
        page.goto(f"{page.url}-own")
        expect(page.locator("main")).to_contain_text("This is the demo")
        expect(page.get_by_text("Use my own files")).to_have_count(0)


def test_a_dropout_and_a_late_sheet_are_mended_with_no_command(office, page):
    def applied():
        expect(page.locator("#applying")).to_be_visible()
        expect(page.locator("#applying")).to_have_count(0, **RUN)
        settle(page)

    office("run", LONG_SQUAD / "roster.xlsx", LONG_SQUAD / "peer_evals_wk4.xlsx")
    office("run", LONG_SQUAD / "peer_evals_wk7.xlsx", "--iteration", 2)
    with reviewing(office, page, "--name", "Capt Ode"):
        go(page, "See who owes")
        expect(page.locator(".owing li").first).to_contain_text("Rated by nobody")
        page.get_by_role("button", name=re.compile("Mark as a dropout.*Pham")).click()
        applied()
        expect(page.locator(".owing li")).to_have_text([re.compile("Castellano")])
        go(page, "Concerns")
        while page.get_by_role("button", name="Record what was done").count():
            page.get_by_role("button", name="Record what was done").first.click()
            page.keyboard.insert_text("Spoke to them.")
            page.keyboard.press("Control+Enter")
            settle(page)
        go(page, "Mend")
        go(page, "Squad 1")
        page.get_by_role("button", name="Sign 7 forms").click()
        page.keyboard.press("Enter")
        expect(page.locator("#toast")).to_contain_text("Signed 7", **RUN)
        settle(page)

        go(page, "Bring files")
        page.get_by_label("Choose files").set_input_files(LONG_SQUAD / "late_castellano.xlsx")
        page.get_by_label("Iteration of late_castellano.xlsx").select_option("2")
        page.locator("#take").click()
        expect(page.locator("#run")).to_be_visible()
        expect(page.locator("#run")).to_have_count(0, **RUN)
        go(page, "Mend")
        go(page, "Squad 1")
        expect(page.locator("#late")).to_contain_text("6 late sheets from Castellano")
        go(page, "Decide")
        page.get_by_role("button", name="Reopen and count").dblclick()
        applied()
        expect(page.locator("#aside")).to_contain_text("Nothing is waiting")
        expect(page.locator("#owing")).to_contain_text("No open squad is waiting")
    status = office.status()["iterations"]
    assert [(row["forms"], row["submitted"]) for row in status] == [(8, 8), (7, 7)] and status[1]["to_amend"] >= 6
