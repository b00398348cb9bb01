"""A save does what it says, loses no typing, and can be traced."""

import re
import threading
from unittest import mock

from browsing import answer_held_back, press, settle, write
from peerbrief.tasks.render import forms
from playwright.sync_api import expect
from staff import REVEALING, TACT, Staff, form_of, remark_id, stored

SAFE = "Snaps at people when tired."


def quotes(unit):
    return [quote["text"] for quote in form_of(unit, "A1").edited.result["quotes"] if quote["trait"] == "tact"]


def test_cancel_drops_the_text_and_the_error_and_shows_what_is_saved(unit, page, show):
    show("id=A2")
    press(page, "o")
    page.locator("#override select").select_option("below")
    press(page, "Control+Enter")
    expect(page.locator("#override .error")).to_contain_text("needs a reason")
    page.locator("#override [data-close]").click()
    press(page, "o")
    expect(page.locator("#override select")).to_have_value("")
    expect(page.locator("#override .error")).to_be_empty()
    press(page, "Escape")

    Staff(unit, "Lt Park").edit("A2", "comment", text="Theirs.")
    write(page, "c", "Mine.")
    press(page, "Escape", "c")
    expect(page.locator("#comment textarea")).to_have_value("Theirs.")
    page.keyboard.type(" And mine.")
    press(page, "Control+Enter")
    assert form_of(unit, "A2").content["comment"] == "Theirs. And mine."


def test_typing_on_during_a_save_stays_in_the_box(unit, page, show):
    show("id=A2")
    box = page.locator("#comment textarea")
    press(page, "c")
    page.keyboard.type("Good.")
    with answer_held_back(page, "/form/edit"):
        page.keyboard.press("Control+Enter")
        page.keyboard.type(" Keep on.")
    expect(box).to_have_value("Good. Keep on.")
    expect(page.locator("#toast")).to_contain_text("not saved yet")
    assert form_of(unit, "A2").content["comment"] == "Good."

    with answer_held_back(page, "/form/edit"):
        page.locator("#comment .primary").click()
        box.click()
        page.keyboard.press("Control+Home")
        page.keyboard.type("so ")
    expect(box).to_have_value("so Good. Keep on.")

    page.locator("#open-goals").click()
    page.locator("#goals textarea").fill("Run more.")
    with answer_held_back(page, "/form/edit"):
        page.locator("#comment .primary").click()
        page.locator("#goals .primary").click()
    expect(page.locator(".editor:visible")).to_have_count(0)
    assert [row["value"] for row in stored(unit, "edits")][2:] == ["so Good. Keep on.", "Run more."]


def test_a_save_that_changes_nothing_says_so_and_is_not_recorded(unit):
    staff = Staff(unit)
    untouched = staff.edit("A2", "assessment", reason="Seen by staff")
    assert untouched.status_code == 400 and "Choose another" in untouched.json()["error"]
    saves = [("comment", ""), ("paragraph", form_of(unit, "A2").edited.draft_paragraph), *[("comment", "Good.")] * 2]
    said = [staff.edit("A2", verb, text=text).json()["message"] for verb, text in saves]
    assert said == ["Nothing was changed.", "Nothing was changed.", "Saved.", "Nothing was changed."]
    assert len(stored(unit, "edits")) == 1


def test_a_reworded_remark_is_printed_unless_staff_have_filled_its_places(unit):
    staff, held, drafted = Staff(unit), remark_id(unit, REVEALING), quotes(unit)
    assert len(drafted) == 3
    staff.edit("A1", "wording", held, SAFE)
    assert quotes(unit) == [*drafted[:2], SAFE]
    staff.edit("A1", "unquote", held)
    assert quotes(unit) == drafted[:2]
    staff.edit("A1", "wording", held, f"{SAFE} Often.")
    assert quotes(unit) == [*drafted[:2], f"{SAFE} Often."]

    staff.edit("A1", "quote", remark_id(unit, TACT["A3"]), "3")
    staff.edit("A1", "quote", held, "3")
    chosen = quotes(unit)
    spare = next(text for text in list(TACT.values())[:4] if text not in chosen)
    staff.edit("A1", "wording", remark_id(unit, spare), "Is curt.")
    assert quotes(unit) == chosen and staff.read("A1").count("Not on the form. To print it") == 1
    assert staff.sign("A1").status_code == 200
    assert SAFE in unit.form_text("A1") and "rackmate" not in unit.form_text("A1")


def test_the_history_has_the_text_before_and_after(unit):
    staff, drafted = Staff(unit), form_of(unit, "A1").edited.draft_paragraph
    staff.edit("A1", "paragraph", text="First <i>try</i>.")
    staff.edit("A1", "paragraph", text="Second try.")
    staff.edit("A1", "undo")
    staff.edit("A1", "wording", remark_id(unit, REVEALING), SAFE)
    staff.edit("A1", "assessment", text="below", reason="Seen by staff")
    history = staff.read("A1").partition('id="history"')[2]
    assert re.findall(r"<b>(?:Was|Now):</b> (.*?)</small>", history) == [
        *("within standards", "below standards"),
        *(REVEALING, SAFE),
        *("Second try.", "First <i>try</i>."),
        *("First <i>try</i>.", "Second try."),
        *(drafted, "First <i>try</i>."),
    ]
    assert "Undid a change: edited the paragraph" in history and "<i>" not in staff.get("/form", id="A1").text


def test_signing_a_squad_counts_the_forms_as_they_are_drawn(unit, page, show):
    turns, draw = threading.Semaphore(2), forms.form_pdf
    show("company=A&platoon=1&squad=1", "/squad")
    with mock.patch.object(forms, "form_pdf", lambda *given: turns.acquire(timeout=60) and draw(*given)):
        press(page, "s")
        page.keyboard.press("Enter")
        expect(page.get_by_text("2 of 7 forms drawn")).to_be_visible()
        expect(page.locator("#sign progress")).to_have_js_property("value", 2)
        turns.release(5)
        settle(page)
    assert len(stored(unit, "signatures")) == 7
