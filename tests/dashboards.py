"""Opens dashboards in real Chromium."""

import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def chromium():
    if not (program := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Opens a file. The test fails if the page logs anything, or asks for any other."""
    page, faults, opened = chromium.new_page(), [], set()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: request.url.partition("#")[0] in opened or faults.append(request.url))

    def go(path, fragment=""):
        opened.add(path.as_uri())
        page.goto("about:blank")
        page.goto(path.as_uri() + fragment)
        return page

    yield go
    page.close()
    assert faults == []


def tile(page, label):
    return " ".join(page.locator(".tile", has_text=label).inner_text().split())


def cells(page, title):
    rows = page.locator(f":is(.card, section):has(> :text-is('{title}')) tbody tr")
    return rows.evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.innerText.split('\\n')[0]))")
