"""The Debriefs pages. What the models found is read back from the store, so no test rests on their wording."""

import html
import re
from unittest import mock

from browsing import idle_runs, press, settle
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from playwright.sync_api import expect
from staff import Staff, stored
from talks import reports

FIRST, SECOND, SECRET = (f"{name}-2026-10-14" for name in ("first", "second", "secret"))


def found(office, table, talk=FIRST, id_=None):
    """The talk's dated item or its decision, or else the one with that id."""
    rows = [row for row in stored(office, table) if row["transcript_id"] == talk]
    if id_:
        return next(row for row in rows if id_ in row.values())
    return next(row for row in rows if row.get("due") or row.get("kind") == "decision")


def change(staff, noun, id_, verb, talk=FIRST, **fields):
    version = re.search(r'data-version="(\d+)"', staff.get("/debrief", talk=FIRST).text)[1]
    return staff.post(f"/debrief/{noun}", {"talk": talk}, **{"verb": verb, "target": id_, "version": version} | fields)


def test_items_and_points_are_corrected_closed_and_dismissed_and_the_report_follows(debriefed):
    staff, item, point = Staff(debriefed), found(debriefed, "action_items"), found(debriefed, "debrief_points")
    item_id, point_id = item["item_id"], point["point_id"]
    page = html.unescape(staff.get("/debrief", talk=FIRST).text)
    assert item["description"] in page and point["text"] in page and "The report is up to date" in page

    assert change(staff, "item", item_id, "correct", description="<b>Oil</b> the gate", owner="delacroix").is_success
    assert change(staff, "point", point_id, "correct", text="Mind the zeppelin", kind="to_improve").is_success
    assert "&lt;b&gt;Oil" in staff.get("/debrief", talk=FIRST).text
    now = found(debriefed, "action_items", id_=item_id)
    assert (now["owner_id"], now["due"]) == ("A4", item["due"])
    for mistake in ({"due": "soon"}, {"description": " ", "was_description": "Oil"}):
        assert change(staff, "item", item_id, "correct", **mistake).status_code == 400
    assert change(staff, "point", point_id, "close").status_code == 400
    assert change(staff, "item", "ffffffff", "close").status_code == 409

    for verb, status in (("dismiss", "dismissed"), ("reopen", "open"), ("close", "closed")):
        assert change(staff, "item", item_id, verb).is_success
        assert found(debriefed, "action_items", id_=item_id)["status"] == status
    changes = stored(debriefed, "action_changes")
    assert "already" in change(staff, "item", item_id, "close", version="0").json()["message"]
    assert change(staff, "item", item_id, "dismiss", version="0").status_code == 409
    assert stored(debriefed, "action_changes") == changes and staff.background_runs.ask.call_count == 5

    assert "out of date" in staff.get("/download/report", talk=FIRST).json()["error"]
    debriefed("run")
    assert all(words in reports(debriefed)[FIRST] for words in ("<b>Oil</b> the gate", "Mind the zeppelin"))
    drawn = (debriefed.root / f"out/debriefs/{FIRST}.pdf").read_bytes()
    assert staff.get("/download/report", talk=FIRST).content == drawn


def test_a_change_that_is_made_during_a_run_outlasts_it(debriefed, monkeypatch):
    from peerbrief.flows.results.transcripts import TranscriptResults  # Prefect loads only once it has its server.

    staff, save = Staff(debriefed), TranscriptResults.save
    item_id = found(debriefed, "action_items")["item_id"]

    def late(results, *arguments):
        assert change(staff, "item", item_id, "close").is_success
        save(results, *arguments)

    change(staff, "item", item_id, "correct", description="Oil the gate")
    monkeypatch.setattr(TranscriptResults, "save", late)
    debriefed("run")
    item = found(debriefed, "action_items", id_=item_id)
    assert (item["description"], item["status"]) == ("Oil the gate", "closed")
    assert "The report is not ready" in staff.get("/debrief", talk=FIRST).text


def test_a_link_with_a_unit_has_only_its_squads_shared_talks_and_its_own_people(debriefed):
    whole, staff = Staff(debriefed), Staff(debriefed, unit="A/1")
    assert [talk in whole.get("/debriefs").text for talk in (FIRST, SECOND, SECRET)] == [True, True, True]
    assert [talk in whole.get("/debriefs", find="a/2").text for talk in (FIRST, SECOND)] == [False, True]
    assert [talk in staff.get("/debriefs").text for talk in (FIRST, SECOND, SECRET)] == [True, False, False]
    for talk in (SECOND, SECRET):
        for path in ("/debrief", "/download/report", "/download/calendar", "/download/findings"):
            assert staff.get(path, talk=talk, noun="item", format="csv").status_code == 404
        theirs = found(debriefed, "action_items", talk)["item_id"]
        assert change(staff, "item", theirs, "close", talk).status_code == 404
        assert change(staff, "item", theirs, "close").status_code == 409
    assert not stored(debriefed, "action_changes")

    item_id = found(debriefed, "action_items")["item_id"]
    for typed, owner in (("B3", ("B3", None)), ("A4", ("Sam Delacroix", "A4"))):
        change(staff, "item", item_id, "correct", owner=typed)
        item = found(debriefed, "action_items", id_=item_id)
        assert (item["owner"], item["owner_id"]) == owner


def test_double_clicks_two_tabs_and_back(debriefed, page):
    link, item_id = Link("Capt Reyes"), found(debriefed, "action_items")["item_id"]
    with serving(debriefed.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port).replace("/?", "/debriefs?"))
        page.get_by_role("link", name=FIRST).dblclick()
        settle(page)
        other = page.context.new_page()
        other.goto(page.url)
        row, twin = (tab.locator(f"#item-{item_id}") for tab in (page, other))

        twin.get_by_role("button", name="Correct").click()
        twin.get_by_label("What is to be done").fill("Oil the gate")
        row.get_by_role("button", name="Correct").click()
        row.get_by_label("Who").fill("all")
        row.get_by_role("button", name="Save").dblclick()
        expect(row).to_contain_text("Everyone")
        press(other, "Control+Enter")
        expect(twin.locator(".error")).to_contain_text("another tab")
        expect(twin.get_by_label("What is to be done")).to_have_value("Oil the gate")
        press(other, "Control+Enter")
        expect(twin.locator(".wording")).to_have_text("Oil the gate")

        twin.get_by_role("button", name="Close").dblclick()
        expect(twin).to_contain_text("Closed")
        row.get_by_role("button", name="Dismiss").click()
        expect(page.locator("#toast")).to_contain_text("Nothing was changed")
        expect(row).to_contain_text("Closed")
        settle(page)
        page.go_back()
        expect(page.locator("h1")).to_have_text("Debriefs")
    changes = [(row["field"], row["value"]) for row in stored(debriefed, "action_changes")]
    assert changes == [("owner", "all"), ("owner_id", None), ("description", "Oil the gate"), ("status", "closed")]


def test_a_page_that_is_opened_during_a_run_says_so_and_follows_it(office, page):
    link, runs = Link("Capt Reyes"), mock.Mock()
    office("init")
    assert not stored(office, "files")  # This makes the store, as bringing a file does.
    with serving(office.workspace, [link], 0, runs) as port:
        for path, empty in {
            "debriefs": "no talks here",
            "forms": "no squads yet",
            "concerns": "There are none",
        }.items():
            runs.state = "updating"
            page.goto(link.address(port).replace("/?", f"/{path}?"))
            expect(page.locator("main .notice")).to_contain_text("A run is going")
            runs.state = "current"
            expect(page.locator("main .notice")).to_contain_text(empty)
