"""Several tabs at once, in real Chromium."""

import pytest
from browsing import idle_runs, press, settle, write
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from playwright.sync_api import expect
from staff import TACT, Staff, form_of, remark_id, stored


def test_each_tab_of_one_browser_stays_with_its_own_person(unit, page):
    reyes, park, other = Link("Capt Reyes", "A/1"), Link("Lt Park", "A/2"), page.context.new_page()
    with serving(unit.workspace, [reyes, park], 0, idle_runs()) as port:
        page.goto(reyes.address(port).replace("/?", "/forms?"))
        other.goto(park.address(port).replace("/?", "/forms?"))
        page.reload()
        page.get_by_text("Bielski").click()
        settle(page)
        press(page, "s", "Enter", "q")
        page.get_by_role("searchbox").fill("Sam")
        with page.expect_navigation():
            page.keyboard.press("Enter")
        assert "Corvin" in page.content() and "Tremblay" not in page.content()
        other.get_by_text("Ulloa").click()
        settle(other)
        press(other, "s", "Enter")

        page.goto(f"http://127.0.0.1:{port}/form?cycle=1&iteration=1&id=A3", wait_until="commit")
        expect(page.locator(".who")).to_contain_text("Capt Reyes")
        nameless = "fetch('/form/edit', {method: 'POST'}).then(answer => answer.status)"
        assert other.evaluate(nameless) == 403
    signed = [(row["candidate_id"], row["made_by"]) for row in stored(unit, "signatures")]
    assert signed == [("A2", "Capt Reyes"), ("B2", "Lt Park")]


@pytest.mark.parametrize("verb", ["comment", "paragraph", "wording", "assessment"])
def test_an_editor_that_outlasts_a_redraw_does_not_overwrite_unseen_text(unit, page, show, verb):
    reworded = remark_id(unit, TACT["A2"])
    show("id=A1")
    page.locator(f"#remark-{reworded}").focus()
    press(page, {"comment": "c", "paragraph": "e", "wording": "r", "assessment": "o"}[verb])
    field = page.locator(".editor:visible :is(textarea, input)")
    field.fill("Mine.")
    theirs = {"text": "below", "reason": "Theirs."} if verb == "assessment" else {"text": "Theirs."}
    Staff(unit, "Lt Park").edit("A1", verb, reworded, **theirs)
    for _ in range(2):  # The first is refused, and redraws the page. The second is saved.
        page.locator(f"#remark-{remark_id(unit, TACT['A3'])}").focus()
        press(page, "h")
    field.focus()
    press(page, "Control+Enter")
    expect(page.locator(".editor:visible .error")).to_contain_text("Lt Park")
    assert "Theirs." in page.locator("main").inner_text() and form_of(unit, "A1").log[-1]["kind"] == "hold"
    press(page, "Control+Enter")
    assert "Mine." in form_of(unit, "A1").log[-1].values()


def test_ones_own_other_edit_does_not_get_in_the_way_of_an_open_editor(unit, page, show):
    show("id=A1")
    press(page, "c")
    page.keyboard.type("Mine.")
    page.locator(f"#remark-{remark_id(unit, TACT['A3'])}").focus()
    press(page, "h", "c", "Control+Enter")
    assert [row["value"] for row in form_of(unit, "A1").log] == ["held", "Mine."]


def test_a_delivery_is_not_recorded_against_a_version_that_the_tab_never_showed(unit, page, show):
    staff = Staff(unit, "Lt Park")
    staff.sign("A2")
    show("id=A2")
    staff.edit("A2", "comment", text="Amended.")
    staff.sign("A2", reason="A comment")
    write(page, "d", "By hand")
    expect(page.locator("#delivery .error")).to_contain_text("signed version 2")
    assert not stored(unit, "receipts")
    press(page, "Control+Enter")
    expect(page.locator("h1")).to_contain_text("Delivered")
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("h1")).to_contain_text("Signed")
