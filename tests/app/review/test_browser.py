"""The page in real Chromium, by keyboard."""

from unittest import mock

from browsing import idle_runs, press, settle, write
from harness import wait_until
from peerbrief.app.review.access import Link
from peerbrief.app.review.background_runs import BackgroundRuns
from peerbrief.app.review.server import serving
from playwright.sync_api import expect
from staff import CONCERN, MARKUP_NAME, TACT, Staff, company, form_of, remark_id, stored


def test_from_edit_to_signed_pdf_with_markup_and_no_command(unit, page):
    link, background_runs = Link("Capt <u>Reyes</u>", "A/1"), BackgroundRuns(unit.workspace)
    with (
        serving(unit.workspace, [link], 0, background_runs) as port,
        mock.patch.object(background_runs, "ask") as asked,
    ):
        page.goto(link.address(port))
        expect(page).to_have_url(f"http://127.0.0.1:{port}/")
        press(page, "n")
        expect(page.locator("h1")).to_contain_text(MARKUP_NAME)
        page.wait_for_load_state()
        press(page, "j", "J")
        expect(page.locator(".remark:focus .slot")).to_have_text("1")
        for text, keys in ((TACT["A3"], "h"), (TACT["A4"], "1w")):
            page.locator(f"#remark-{remark_id(unit, text)}").focus()
            press(page, *keys)
        expect(page.locator(".writer")).to_contain_text("Delacroix")
        write(page, "e", "<script>alert(1)</script> stays text.")
        write(page, "c", "Undone.")
        press(page, "u")
        write(page, "c", "=1+1\n- late")
        assert page.locator("main i, main u, main script, .quote b").count() == 0
        press(page, "v")
        expect(page.locator("#preview img")).to_be_visible()
        press(page, "Escape", "s", "Enter")
        expect(page.locator("h1")).to_contain_text("Bielski")
    text = unit.form_text("A1")
    for printed in (MARKUP_NAME, "<b>loud</b>", "<script>alert(1)</script>", "=1+1 - late", "by Capt <u>Reyes</u>"):
        assert printed in text
    assert "DRAFT" not in text and "zeppelin" not in text and "Undone" not in text and asked.called

    background_runs.ask()  # One real run stands for all that the page asked for.
    try:
        assert wait_until(lambda: background_runs.state != "updating" and background_runs.state, 240) == "current"
    finally:
        background_runs.stop()
    assert unit.query("SELECT candidate_id FROM results WHERE status = 'signed'") == [("A1",)]
    assert "zeppelin" not in unit.published_text()


def test_a_refused_save_keeps_the_typed_text_and_the_panes_stack_on_a_tablet(unit, page):
    link = Link("Capt Reyes")
    with serving(unit.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port))
        page.goto(f"http://127.0.0.1:{port}/form?cycle=1&iteration=1&id=A1")
        Staff(unit, "Lt Park").edit("A1", "comment", text="Theirs.")
        write(page, "c", "Mine.")
        expect(page.locator("#comment .error")).to_contain_text("Lt Park has saved")
        expect(page.locator("#comment textarea")).to_have_value("Mine.")
        expect(page.locator("#remarked:visible")).to_have_text("Theirs.")
        assert form_of(unit, "A1").content["comment"] == "Theirs."
        press(page, "Control+Enter")
        assert form_of(unit, "A1").content["comment"] == "Mine."

        for width, side_by_side in ((1366, True), (820, False)):
            page.set_viewport_size({"width": width, "height": 900})
            draft, evidence = (page.locator(pane).bounding_box() for pane in ("#draft", "#evidence"))
            assert (draft["y"] == evidence["y"]) == side_by_side and evidence["x"] + evidence["width"] <= width


def test_each_reason_that_a_form_cannot_be_signed_leads_to_what_clears_it(unit, page, show):
    (_, sheets, _), reasons = company(), page.locator("#sign .notice")
    Staff(unit).edit("B1", "hold", remark_id(unit, CONCERN, "B1"))
    reported = next(row for row in sheets if row["negative_remark_2"] == CONCERN)
    unit("run", unit.file("fix.csv", [reported | {"negative_remark_2": f"{CONCERN} Twice."}]))
    (unit.workspace.inbox / "waiting.csv").write_text("rater_id\n")
    show("id=B1")

    def follow(label):
        press(page, "s")
        reasons.get_by_role("button", name=label).click()
        settle(page)
        expect(page.locator("#sign")).to_be_hidden()

    follow("Go to the concern")
    page.keyboard.insert_text("Told the company commander.")
    press(page, "Control+Enter")
    assert {row["text"] for row in stored(unit, "concern_actions")} == {"Told the company commander."}

    follow("Go to the edit")
    press(page, "Tab", "Enter")
    assert list(form_of(unit, "B1").blockers) == ["out_of_date"]

    follow("Update now")
    expect(page.locator("#toast")).to_contain_text("Bringing the drafts up to date")
