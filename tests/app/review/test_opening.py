"""What a double-click does, and the page's Stop."""

import mimetypes
import os
import threading

import pytest
from browsing import idle_runs, press
from harness import wait_until
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from playwright.sync_api import expect
from staff import Staff


@pytest.mark.skipif(os.name == "nt", reason="tests/windows/journeys.py does it there")
def test_a_second_double_click_shows_the_same_page_and_stop_ends_it(office, page):
    shown, browser = office.folder / "shown.txt", office.folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{shown}"\n')
    browser.chmod(0o700)
    office.workspace.create(office.root).page_link.write_text("http://127.0.0.1:1/left-by-a-kill")
    clicks = [office.spawn("open", env=os.environ | {"BROWSER": str(browser)}) for _ in range(2)]
    try:
        wait_until(lambda: shown.exists() and len(shown.read_text().split()) == 2)
        [address] = set(shown.read_text().split())
        wait_until(lambda: {click.poll() for click in clicks} == {0, None})
        page.goto(address)
        page.get_by_role("button", name="Stop").click()
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("peerbrief has stopped")
        assert [click.wait(60) for click in clicks] == [0, 0] and not office.workspace.page_link.exists()
    finally:
        for click in clicks:
            click.kill()
            click.communicate()


def test_stop_waits_for_typed_text(unit, page):
    link, stop = Link("Capt Reyes"), threading.Event()
    with serving(unit.workspace, [link], 0, idle_runs(), stop) as port:
        page.goto(link.address(port))
        page.goto(f"http://127.0.0.1:{port}/form?cycle=1&iteration=1&id=A1")
        press(page, "c")
        page.keyboard.insert_text("Half a thought")
        page.get_by_role("button", name="Stop").click()
        page.locator("#stop-now").click()
        expect(page.locator("#toast")).to_contain_text("before you stop")
    assert not stop.is_set()


def test_a_link_for_one_unit_cannot_stop_it(unit):
    staff = Staff(unit, unit="A/1")
    stop = staff.client.app.state.stop = threading.Event()
    assert "stop-now" not in staff.get("/").text
    assert staff.post("/stop", {}).status_code == 404 and not stop.is_set()


def test_scripts_run_whatever_the_registry_says(office):
    for ending in (".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    staff = Staff(office)
    assert "javascript" in staff.get("/static/review.js").headers["content-type"]
    assert "text/css" in staff.get("/static/review.css").headers["content-type"]
