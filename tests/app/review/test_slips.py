"""Hasty keys and clicks, in real Chromium."""

from browsing import answer_held_back, press, settle, write
from playwright.sync_api import expect
from staff import TACT, Staff, form_of, remark_id, stored

PROSE = "Work hard, stay humble"


def test_keys_typed_during_a_save_or_a_signing_arrive_where_they_were_meant(unit, page, show):
    show("id=A2")
    press(page, "e")
    page.keyboard.type(" More.")
    with answer_held_back(page, "/form/edit"):
        page.keyboard.press("Control+Enter")
        page.keyboard.type(f"c{PROSE[:12]}")
    page.keyboard.type(PROSE[12:])
    press(page, "Control+Enter")
    assert form_of(unit, "A2").content["comment"] == PROSE and not stored(unit, "signatures")

    press(page, "s")
    with answer_held_back(page, "/form/sign"):
        page.keyboard.type(f"\nc{PROSE}")
    expect(page.locator("#comment textarea")).to_have_value(PROSE)
    assert "Bielski" not in page.locator("h1").inner_text() and len(stored(unit, "signatures")) == 1


def test_the_last_link_that_is_clicked_on_a_busy_page_is_followed(page, show):
    show("id=A2")
    with answer_held_back(page, "/mend"):
        for label in ("Mend", "Concerns", "Debriefs", "Debriefs"):
            page.get_by_role("link", name=label).click()
    expect(page.locator("h1")).to_have_text("Debriefs")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Mend")


def test_prose_outside_a_text_box_neither_signs_nor_changes_a_form(unit, page, show):
    Staff(unit).edit("A1", "comment", text="Stays.")
    page.clock.install()
    show("id=A1")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for prose in (PROSE, "stay humble", "s ", "hard work", "useful", "1st in class", "just so", "works"):
        page.locator(f"#remark-{remark_id(unit, TACT['A3'])}").focus()
        page.keyboard.type(f"{prose}\n")
        page.clock.run_for(1000)
        settle(page)
        expect(page.locator("#paused")).to_be_visible()
        press(page, "Escape")
    assert len(stored(unit, "edits")) == 1 and not stored(unit, "signatures") and not stored(unit, "lookups")


def test_a_line_of_prose_does_not_sign_an_amendment(unit, page, show):
    Staff(unit).sign("A2")
    show("id=A2")
    write(page, "c", "Amended.")
    page.keyboard.type("stay humble\n")
    settle(page)
    assert len(stored(unit, "signatures")) == 1
    press(page, "Control+Enter")
    assert len(stored(unit, "signatures")) == 2


def test_any_unsaved_field_stops_signing(page, show):
    for change in (
        lambda: page.locator("#override select").select_option("below"),
        lambda: page.locator("#override input").fill("Seen by staff"),
    ):
        show("id=A2")
        press(page, "o")
        change()
        page.locator("[data-open=sign]").click()
        expect(page.locator("#toast")).to_contain_text("Save or cancel")
        expect(page.locator("#sign")).to_be_hidden()
        press(page, "Escape", "s")
        expect(page.locator("#sign")).to_be_visible()


def test_cancel_is_not_offered_once_signing_has_begun(unit, page, show):
    for where, path in (("id=B2", "/form"), ("company=A&platoon=2&squad=1", "/squad")):
        show(where, path)
        press(page, "s")
        with answer_held_back(page, f"{path}/sign"):
            for key in ("Enter", "Escape", "Escape"):
                page.keyboard.press(key)
            expect(page.get_by_text("can no longer be cancelled")).to_be_visible()
            expect(page.locator("#sign [data-close]")).to_be_hidden()
        expect(page.locator("#toast")).to_contain_text("Signed")
    assert len(stored(unit, "signatures")) == 3


def test_no_button_appears_or_moves_under_the_pointer(unit, page, show):
    def places(selector):
        return [element.bounding_box() for element in page.locator(selector).all()]

    show("id=A1")
    before = places(".heading .buttons > *")
    write(page, "c", "Once.")
    assert places(".heading .buttons > *") == before
    remarks = page.locator(".trait.negative").first.locator(".remark")
    remarks.last.click()
    before = places(".remark")
    for remark in remarks.all():
        remark.dblclick()
        assert places(".remark") == before
    page.get_by_role("button", name="Undo").dblclick(delay=200)
    settle(page)
    page.get_by_role("button", name="Redo").click()
    settle(page)
    assert [row["kind"] for row in stored(unit, "edits")] == ["comment", "undo", "comment"]
