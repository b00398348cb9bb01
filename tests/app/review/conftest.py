import shutil

import pytest
from browsing import idle_runs
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from staff import Staff, company, copy_of
from talks import put

DEBRIEF = """{first}: How did the night move go?
{second}: Slowly. Two of the radios died at the {place}.
{first}: {second}, take both radios to supply and swap the batteries by Friday.
{second}: Will do.
{first}: Okay, so we decided to use the north trail from now on.
{second}: Agreed.
"""


@pytest.fixture(scope="session")
def drafted(new_office):
    """Run once. Tests that change anything take `unit`, which is a copy."""
    office = new_office()
    people, sheets, _ = company()
    assert office.run(people, sheets).status in (0, 3)
    return office


@pytest.fixture
def unit(drafted, new_office):
    return copy_of(drafted, new_office)


@pytest.fixture(scope="session")
def debriefed_once(drafted, new_office):
    office = copy_of(drafted, new_office)
    staff = Staff(office)
    assert [staff.sign(candidate).status_code for candidate in ("A2", "A3", "B2")] == [200] * 3
    for name, first, second, place in (
        ("debrief/first-2026-10-14.txt", "Corvin", "Bielski", "creek"),
        ("debrief/second-2026-10-14.txt", "Tremblay", "Ulloa", "quarry"),
        ("secret-2026-10-14.txt", "Corvin", "Bielski", "marmalade"),
    ):
        put(office, name, DEBRIEF.format(first=first, second=second, place=place))
    assert office("run").status in (0, 3)
    return office


@pytest.fixture
def debriefed(debriefed_once, new_office):
    """A2, A3 and B2 are signed. Each squad has a debrief, and the first has a private talk too."""
    return copy_of(debriefed_once, new_office)


@pytest.fixture
def page():
    from playwright.sync_api import sync_playwright

    chromium, faults = shutil.which("chromium") or shutil.which("chromium-browser"), []
    if chromium is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=chromium).new_context()
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        page.set_viewport_size({"width": 1366, "height": 768})
        yield page
    assert not faults


@pytest.fixture
def show(unit, page):
    """Shows Capt Reyes a form of `unit`, or another address."""
    link = Link("Capt Reyes")
    with serving(unit.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port))
        yield lambda where, path="/form": page.goto(f"http://127.0.0.1:{port}{path}?cycle=1&iteration=1&{where}")
