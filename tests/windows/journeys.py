"""The portable zip under Wine, worked from Linux. windows/under_wine.sh runs these, and nothing else does."""

import io
import os
import pty
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pdfplumber
import pytest
from browsing import press, settle
from harness import agreeing, pdf_pages, roster, wait_until, write_rows
from playwright.sync_api import expect, sync_playwright

UNZIPPED = Path(os.environ["PEERBRIEF_UNZIPPED"])
PYTHON, HOME = UNZIPPED / "app" / "python.exe", UNZIPPED.parent
PATIENCE = 240
HOLD_OPEN = (
    "import duckdb, sys; held = open(sys.argv[1]), duckdb.connect(sys.argv[2], read_only=True); print('held'); input()"
)


class Console:
    """A Windows program in a terminal, where Ctrl-C is a key."""

    def __init__(self, *command, **environment):
        self.keys, terminal = pty.openpty()
        self.text, streams = "", dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
        environment = os.environ | {"WINETEMP": rf"C:\{HOME.name}"} | environment
        self.process = subprocess.Popen(["setsid", "-c", "wine", *command], cwd=HOME, env=environment, **streams)
        os.close(terminal)
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(OSError):
            while chunk := os.read(self.keys, 4096):
                self.text += chunk.decode(errors="replace")

    def wait_for(self, word):
        wait_until(lambda: word in self.text or "any key" in self.text or self.process.poll() is not None, PATIENCE)
        assert word in self.text, self.text

    def ends(self, keys=b""):
        os.write(self.keys, keys)
        status = self.process.wait(PATIENCE)
        assert "Traceback" not in self.text, self.text
        return status


def peerbrief(*arguments):
    return Console(PYTHON, "-m", "peerbrief", *arguments, "-w", "École 1")


def double_click(browser):
    """Wine hands an address to xdg-open, so `browser` is a folder with a stand-in for that."""
    return Console("cmd", "/c", r"peerbrief\peerbrief.cmd", PATH=f"{browser}:{os.environ['PATH']}")


@pytest.fixture
def workspace():
    people = roster("ABCDE")
    people[0]["last_name"] = "Peña"
    write_rows(HOME / "École 1/inbox/roster.csv", people)
    write_rows(HOME / "École 1/inbox/sheets.csv", agreeing("ABCDE"))
    return HOME / "École 1"


@contextmanager
def chromium_page():
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        expect.set_options(timeout=PATIENCE * 1000)
        yield page


def test_from_a_double_click_to_signed_forms_and_stop(tmp_path):
    shown = tmp_path / "shown.txt"
    (tmp_path / "xdg-open").write_text(f'#!/bin/sh\necho "$1" >> "{shown}"\n')
    (tmp_path / "xdg-open").chmod(0o700)
    first = double_click(tmp_path)
    first.wait_for("Ready")
    assert double_click(tmp_path).ends() == 0
    wait_until(lambda: shown.exists() and len(shown.read_text().split()) == 2)
    [address] = set(shown.read_text().split())
    files = [write_rows(tmp_path / "roster.csv", roster("ABCD")), write_rows(tmp_path / "sheets.csv", agreeing("ABCD"))]
    with chromium_page() as page:
        page.goto(address)
        page.get_by_role("link", name="Bring my files").click()
        page.get_by_label("Choose files").set_input_files(files)
        page.locator("#take").click()
        expect(page.locator(".next")).to_contain_text("4 forms to sign")
        settle(page)
        press(page, "n", "g", "s", "Enter")
        expect(page.locator("main")).to_contain_text("All signed as one PDF")
        packet = page.request.get(page.url.replace("/squad?", "/squad.pdf?")).body()
        page.get_by_role("button", name="Stop").click()
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("peerbrief has stopped")
    assert first.ends() == 0
    with pdfplumber.open(io.BytesIO(packet)) as pdf:
        assert "Bielski" in "".join(sheet.extract_text() for sheet in pdf.pages)
    [own] = HOME.parent.glob("users/*/peerbrief-workspace")
    assert len(list(own.glob("out/*/*/forms/*.pdf"))) == 4


def test_ctrl_c_stops_a_run_and_the_next_one_finishes_it(workspace):
    run = peerbrief("run")
    wait_until((workspace / "private/prefect/version").exists, PATIENCE)
    assert run.ends(b"\x03") == 130
    assert peerbrief("run").ends() == 0
    [form] = workspace.glob("out/*/*/forms/A_Peña.pdf")
    assert "Peña" in pdf_pages(form)[0]


def test_with_serve_up_files_held_open_are_reported_and_caught_up(workspace):
    serve = peerbrief("serve")
    serve.wait_for("Ready")
    assert peerbrief("run").ends() == 0
    [form] = workspace.glob("out/*/*/forms/B_*.pdf")
    before = form.read_bytes()
    holder = Console(PYTHON, "-c", HOLD_OPEN, str(form.relative_to(HOME)), "École 1/warehouse.duckdb")
    holder.wait_for("held")
    write_rows(workspace / "inbox/sheets.csv", agreeing("EDCAB"))
    run = peerbrief("run")
    assert run.ends() == 1 and form.name in run.text and "warehouse" in run.text and form.read_bytes() == before
    holder.ends(b"\r")
    assert peerbrief("run").ends() == 0 and form.read_bytes() != before
    assert not list(workspace.rglob(".*~"))
    assert serve.ends(b"\x03") == 0
