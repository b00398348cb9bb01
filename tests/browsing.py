"""Works the review page in a real browser."""

from contextlib import contextmanager
from unittest import mock

from peerbrief.app.review.run_process import Progress
from playwright.sync_api import expect

expect.set_options(timeout=30_000)
HOLD_BACK = """path => {
    const send = fetch, released = new Promise(resolve => (window.release = resolve));
    window.fetch = async (url, options) => {
        if (url.pathname === path) await released;
        return send(url, options);
    };
}"""


def idle_runs():
    """Stands in for the page's background runs, where a test runs the flow itself."""
    return mock.Mock(state="current", is_taking_in=False, progress=Progress())


def settle(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def go(page, label):
    page.get_by_role("link", name=label).first.click()
    settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def write(page, key, text):
    press(page, key, "Control+a")
    page.keyboard.insert_text(text)
    press(page, "Control+Enter")


@contextmanager
def answer_held_back(page, path):
    """The block runs while a request to `path`, which it makes, is on its way."""
    page.evaluate(HOLD_BACK, path)
    yield
    page.evaluate("release()")
    settle(page)
