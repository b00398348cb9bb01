"""The Mend page, and the commands that make the same records."""

import hashlib
import html
import re

import pytest
from browsing import go, idle_runs, settle
from harness import agreeing, roster, sheet
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from peerbrief.flows.fixes import open_matters
from peerbrief.sql.store import open_store
from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from staff import Staff, copy_of, form_of, stored

FIRST, SECOND = ["A1", "A2", "A3", "A4", "A5"], ["B1", "B2", "B3", "B4", "B5"]
MARKUP = "<b>Zed</b>"


def two_platoons(second):
    return [person | {"platoon": 1 if person["candidate_id"] in FIRST else 2} for person in roster(FIRST + second)]


@pytest.fixture(scope="module")
def faulty(new_office):
    """A1 signs "Abarra", A3 writes "Bielsky" for A2, A4 writes markup for A5, B1 has a bad trait, and B5 has left."""
    sheets = {(row["rater_id"], row["ratee_id"]): row for row in agreeing(FIRST) + agreeing(SECOND[:4])}
    for ratee in FIRST[1:]:
        sheets["A1", ratee]["rater_id"] = "Abarra"
    sheets["A3", "A2"] |= {"ratee_id": "Bielsky", "negative_remark_1": "Mocks the marzipan ration."}
    sheets["A4", "A5"]["ratee_id"] = MARKUP
    sheets["B1", "B2"]["negative_trait_1"] = "zebrafish"
    office = new_office()
    assert office.run(two_platoons(SECOND), list(sheets.values())).status == 3
    return office


@pytest.fixture
def unit(faulty, new_office):
    return copy_of(faulty, new_office)


def key(office, kind, typed=None):
    with open_store(office.workspace) as store:
        return next(m.key for m in open_matters(store) if m.kind == kind and (typed is None or m.typed == typed))


def squad_key(staff, platoon):
    return re.search(rf'id="squad-(\w+)"(?:(?!</h3>).)*Platoon {platoon}', staff.get("/mend").text, re.DOTALL)[1]


def mend(staff, verb, target, **fields):
    return staff.post(f"/mend/{verb}", {}, target=target, **fields)


def test_fixes_are_records_that_a_run_applies_and_a_backup_keeps(unit, new_office):
    def inputs():
        return [hashlib.sha256(path.read_bytes()).digest() for path in sorted(unit.workspace.inputs.iterdir())]

    staff, before = Staff(unit), inputs()
    page = staff.get("/mend").text
    assert "Accept Abara, Sam (A1)" in page and MARKUP in html.unescape(page) and MARKUP not in page
    assert "zebrafish" not in page and "marzipan" not in page and "Abarra" not in unit("status", "--json").text
    assert mend(staff, "accept", key(unit, "rater"), person="A1").status_code == 200
    assert "Who is the rater" not in staff.get("/mend").text and form_of(unit, "A2").squad.out_of_date
    assert unit("accept", "bielsky").status == 0
    assert "--as" in unit("accept", MARKUP).text and "not in the squad" in unit("accept", MARKUP, "--as", "B1").text
    assert unit("accept", MARKUP, "--as", "Eriksen").status == 0
    assert unit("dropout", "B5").status == 0 and "already" in unit("dropout", "B5").text
    assert "Give a reason" in mend(staff, "acknowledge", key(unit, "other")).text
    assert staff.background_runs.ask.call_count == 1
    assert unit("run").status == 3
    assert mend(staff, "acknowledge", key(unit, "other"), reason="Rater is away").status_code == 200

    unit("backup", unit.folder / "backup.zip")
    restored = new_office()
    assert restored("restore", unit.folder / "backup.zip").status == 0
    assert restored("run").status == 0 and restored.status()["missing"] == [] and inputs() == before
    assert restored.query("SELECT DISTINCT raters FROM results WHERE platoon = '1'") == [(4,)]
    assert "[4] Cycle 1: Jovanovic, Sam (B5) is a dropout" in restored("undo").text
    assert restored("undo", 4).status == 0 and restored("undo", 4).status == 2
    assert restored("run").status == 0 and len(restored.status()["missing"]) == 5


def test_a_link_with_a_unit_sees_and_changes_only_its_own(unit):
    whole, own = Staff(unit), Staff(unit, "Lt Park", "A/2")
    mend(whole, "accept", key(unit, "ratee", "Bielsky"), person="A2")
    page, theirs = own.get("/mend").text, squad_key(whole, 1)
    assert "Jovanovic" in page and "trait is not in the rubric" in page
    assert not re.search("Abar|Bielsk|Zed|Platoon 1|roster.csv|Withdraw", page)
    assert "1 problem" in own.client.get("/").text
    file = re.search(r'id="file-(\w+)"', whole.get("/mend").text)[1]
    for verb, target, person in [
        ("accept", key(unit, "rater"), "A1"),
        ("acknowledge", key(unit, "rater"), ""),
        ("dropout", theirs, "A1"),
        ("dropout", squad_key(own, 2), "A1"),
        ("close", theirs, ""),
        ("reopen", theirs, ""),
        ("withdraw", file, ""),
        ("undo", "1", ""),
    ]:
        assert mend(own, verb, target, person=person, reason="Mine").status_code == 409
    assert len(stored(unit, "fixes")) == 1
    assert not any(stored(unit, table) for table in ("closures", "withdrawals", "acknowledgements"))
    assert mend(own, "dropout", squad_key(own, 2), person="B5").status_code == 200


def test_a_closed_squad_takes_no_fix_and_its_late_sheet_shows_until_withdrawn(unit):
    staff = Staff(unit)
    mend(staff, "accept", key(unit, "rater"), person="A1")
    for platoon in (1, 2):
        assert "Closed" in mend(staff, "close", squad_key(staff, platoon)).text
    for refused in (
        mend(staff, "undo", "1"),
        mend(staff, "accept", key(unit, "ratee", "Bielsky"), person="A2"),
        mend(staff, "dropout", squad_key(staff, 2), person="B5"),
    ):
        assert "Reopen it first" in refused.text
    assert mend(staff, "dropout", squad_key(staff, 2), person="B4", after=True).status_code == 200
    unit("run", unit.file("late.csv", [sheet("B5", "B1", 1)]))
    assert "B4" in unit.forms()

    def squad_page():
        return staff.get("/squad", company="A", platoon="2", squad="1").text

    page = staff.get("/mend").text
    assert "1 late sheet from Jovanovic, Sam" in page and "1 late sheet" in squad_page()
    file = re.search(r'data-open="withdraw-\w+".*?data-post="/mend/withdraw" data-target="(\w+)"', page, re.DOTALL)[1]
    assert "Withdrew late.csv" in mend(staff, "withdraw", file, reason="Too late").text
    assert mend(staff, "withdraw", file, reason="Too late").status_code == 409
    assert "late sheet" not in staff.get("/mend").text and 'id="late"' not in squad_page()
    assert [row["made_by"] for row in stored(unit, "withdrawals")] == ["Capt Reyes"]


def test_a_search_keeps_to_the_squad_of_a_name_an_id_or_a_unit(unit):
    staff = Staff(unit)
    for sought in ("sam jovanović", "b5", "A/2"):
        page = staff.get("/mend", find=sought).text
        assert "trait is not in the rubric" in page and "Platoon 2" in page and "Platoon 1" not in page
    assert "No form, as fewer than three raters would not be anonymous: Bielski" in staff.get("/mend").text


def test_closing_waits_for_the_inbox(unit):
    staff = Staff(unit)
    unit.file("workspace/inbox/late.csv", [sheet("B5", "B1", 1)])
    assert "Files are waiting in the inbox" in staff.get("/mend").text
    assert "being taken in" in mend(staff, "close", squad_key(staff, 2)).text and not stored(unit, "closures")
    assert staff.background_runs.ask.call_args.args[0].take_in


def test_one_name_on_two_sheets_of_a_rater_is_not_given_to_one_person(unit):
    unit("run", unit.file("sams.csv", [sheet("B5", "Sam", 1), sheet("B5", "Sam", 2)]))
    assert "may mean two people" in unit("accept", "Sam", "--as", "B1").text
    assert "may mean two people" in Staff(unit).get("/mend").text and not stored(unit, "fixes")


def test_a_purge_erases_the_sheets_that_are_a_persons_by_a_fix(unit):
    assert [unit("accept", name).status for name in ("Abarra", "Bielsky")] == [0, 0]
    assert unit("purge", "--person", "A2", "--yes").status in (0, 3)
    assert b"marzipan" not in unit.workspace.store.read_bytes()
    assert "Bielsky" not in str([stored(unit, table) for table in ("fixes", "remark_rows", "ranking_rows", "problems")])
    assert sorted(row["ratee"] for row in stored(unit, "fixes")) == ["A3", "A4", "A5"]
    assert unit("purge", "--file", "sheets.csv", "--yes").status in (0, 3) and not stored(unit, "fixes")


def test_a_purge_erases_the_reasons_that_staff_gave(unit):
    def reasons():
        return sorted(row["reason"] for table in ("acknowledgements", "withdrawals") for row in stored(unit, table))

    staff = Staff(unit)
    mend(staff, "acknowledge", key(unit, "other"), reason="She is in hospital")
    mend(staff, "acknowledge", key(unit, "ratee", MARKUP), reason="Fujita could not say")
    assert unit("withdraw", "sheets.csv", "--reason", "Typed by Fujita").status == 0
    assert unit("dropout", "B5").status == 0 and unit("close", "A/1").status == 0
    assert unit("purge", "--person", "B1", "--yes").status in (0, 3)
    assert reasons() == ["Candidate X could not say", "Typed by Candidate X"]
    assert unit("purge", "--cycle", "1", "--yes").status == 0
    assert not (reasons() or stored(unit, "fixes") or stored(unit, "closures"))


def test_a_remedy_on_the_page_names_no_command(unit):
    for people in (SECOND, SECOND[:4]):
        unit.run(two_platoons(people), agreeing(people))
    page = Staff(unit).get("/mend").text
    assert "shorter than before" in page and "leaves out" in page and "`peerbrief" not in page


def test_impatient_staff_make_each_fix_once_and_keep_their_place(unit, page):
    link = Link("Capt Reyes")
    with serving(unit.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port))
        go(page, "Mend")
        other = page.context.new_page()
        other.goto(page.url)
        page.get_by_role("button", name="Accept Abara").dblclick()
        expect(page.locator("#fixes li")).to_have_count(1)
        other.get_by_role("button", name="Accept Abara").click()
        expect(other.locator("#toast")).to_contain_text("mended already")
        expect(other.locator("#fixes li")).to_have_count(1)

        page.get_by_role("button", name="Choose the person").press("Enter")
        page.keyboard.type("Erik")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator("#fixes li").first).to_contain_text("means Eriksen")
        settle(page)
        expect(page.locator("#aside li:focus")).to_have_count(1)

        go(page, "Go to the forms")
        page.go_back()
        page.get_by_role("button", name="Undo").first.dblclick()
        expect(page.locator("#fixes li")).to_have_count(1)
        expect(page.locator("#aside")).to_contain_text(MARKUP)
    assert sorted((row["fix_id"], row["undone"]) for row in stored(unit, "fixes")) == [(1, False)] * 4 + [
        (2, False),
        (2, True),
    ]


def test_a_click_made_as_soon_as_a_page_shows_counts_however_slow_its_scripts_are(unit, page):
    link = Link("Capt Reyes")
    with serving(unit.workspace, [link], 0, idle_runs()) as port:
        page.goto(link.address(port))
        go(page, "Mend")
        held = []
        page.route("**/static/review.js", lambda route: held.append(route))
        page.reload(wait_until="commit")
        accept = page.get_by_role("button", name="Accept Abara")
        try:
            accept.click(timeout=1000)
            held[0].continue_()
        except PlaywrightTimeout:
            held[0].continue_()
            accept.click()
        expect(page.locator("#fixes li")).to_have_count(1)
