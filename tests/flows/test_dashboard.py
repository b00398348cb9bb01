"""The dashboards of real runs, in real Chromium."""

import re
from unittest import mock

import pytest
from dashboards import cells, tile
from dashboards import chromium as chromium
from dashboards import visit as visit
from harness import agreeing, roster, write_rows
from peerbrief.flows.results import dashboards
from playwright.sync_api import expect

MARKUP = "</script><img src=x onerror=alert(1)><b>loud</b>"
ODD_SQUAD = "<i>2</i> #50%"
TALK = """Abara: How did the night move go?
Bielski: Slowly. Two of the radios died at the creek.
Abara: Bielski, take both {thing} to supply and swap the batteries by Friday.
Bielski: Will do.
"""


def address(office, iteration):
    return office.root / f"out/1/iteration-{iteration}/dashboard.html"


@pytest.fixture(scope="module")
def platoon(new_office):
    """In iteration 2, B falls two places, G rates and then leaves, and Z submits nothing. Squad 3 never starts."""
    office = new_office()
    office.configure('[rubric]\nsquad = "Flight"\n')
    people = roster("ABCDEFG") + [
        person | {"last_name": name}
        for person, name in zip(
            roster("VWXYZ", ODD_SQUAD), [MARKUP, "O'Neil, Jr.", "Muñoz", "Smith", "Smith"], strict=True
        )
    ]
    people += [people[6] | {"iteration": 2, "status": "dropped"}]
    people += [person | {"last_name": "Idle"} for person in roster("PQ", 3)]
    sheets = agreeing("ABCDEFG") + agreeing("VWXYZ") + agreeing("ACDBEFG", 2) + agreeing("VWXYZ", 2)[:-4]
    for row in sheets:
        row["assessment"] = {"A": "above", "F": "below"}.get(row["ratee_id"], "within")
        if row["ratee_id"] == "E":
            row["negative_remark_1"] = "As his rackmate I saw the zebrafish."
    for folder, thing in (("debrief", "radios"), ("counseling", "marmalades")):
        (office.workspace.inbox / folder).mkdir(parents=True)
        (office.workspace.inbox / folder / f"{folder}.txt").write_text(TALK.format(thing=thing), encoding="utf-8")
    outcome = office.run(people, sheets)
    assert outcome.status == 0, outcome.text
    return office


def test_counts_agree_with_the_warehouse_and_the_form_after_a_rater_leaves(platoon, visit):
    page = visit(address(platoon, 2))
    assert tile(page, "Raters done") == "Raters done 10 of 13 46 of 52 sheets are in"
    assert tile(page, "Below the standard").endswith("1 above · 9 within · 1 below")
    assert tile(page, "Forms signed") == "Forms signed 0 of 11 11 in draft; 2 without a result"
    page.get_by_role("link", name="Flight 1", exact=True).first.click()
    expect(page.locator("h1")).to_contain_text("Flight 1")
    assert [(row[0], row[1], row[5]) for row in cells(page, "How peers rank them")] == platoon.query(
        "SELECT last_name || ', Sam', rank || ' of ' || squad_size, raters::TEXT FROM results "
        "WHERE iteration = 2 AND squad = '1' ORDER BY rank"
    )
    page.get_by_role("link", name="Bielski, Sam").first.click()
    expect(page.locator("h1")).to_contain_text("Bielski")
    assert "4 of 6" in tile(page, "Flight rank") and "4 of 6" in platoon.form_text("B", 2)
    assert "From 6 raters" in tile(page, "Form") and "Marks from 6 peers" in platoon.form_text("B", 2)
    assert "Down 2" in tile(page, "Was 2 of 7")


def test_the_heat_map_has_the_warehouse_s_shares(platoon, visit):
    shown = {row[0]: row[1:4] for row in cells(visit(address(platoon, 2)), "Negative traits")}
    shares = "SELECT round(100 * share)::INT::TEXT FROM traits_by_platoon WHERE iteration = 2 AND side = 'negative'"
    assert shown["All"] == [share for (share,) in platoon.query(shares)] and len(shown) == 4


def test_who_fell_and_who_stayed_low(platoon, visit):
    page = visit(address(platoon, 2))
    assert cells(page, "Fell most") == [["Bielski, Sam", "2 of 7", "4 of 6", "▼ Down 2"]]
    low = {row[0] for row in cells(page, "In the bottom third twice running")}
    assert low == {"Eriksen, Sam", "Fujita, Sam", "Smith, Sam (Y)", "Smith, Sam (Z)"}


def test_an_earlier_dashboard_knows_nothing_of_later(platoon, visit):
    page = visit(address(platoon, 1))
    assert "first iteration with results" in page.locator("section", has_text="Who rose and fell").inner_text()
    assert [row[:2] for row in cells(visit(address(platoon, 1), "#candidate/B"), "Each result")] == [["1", "2 of 7"]]


@pytest.mark.parametrize("iteration", [1, 2])
def test_every_page_shows_markup_as_text_and_fits_a_tablet(platoon, visit, iteration):
    page = visit(address(platoon, iteration))
    page.set_viewport_size({"width": 820, "height": 1000})
    pages = page.evaluate(
        "[...PAGES].filter(([, page]) => !(page.path?.length < 2)).map(([to, page]) => [to, page.label])"
    )
    assert {f"{MARKUP}, Sam", "O'Neil, Jr., Sam", f"Flight {ODD_SQUAD}"} <= {label for _, label in pages}
    for link, label in reversed(pages):
        page.evaluate("link => { location.hash = link }", link)
        expect(page.locator("h1")).to_contain_text(label)
        text = page.locator("body").inner_text()
        assert not [word for word in ("undefined", "NaN", "null", "[object", "quad") if word in text], label
        assert page.evaluate("!document.querySelector('img, b') && document.documentElement.scrollWidth <= innerWidth")


def test_a_candidate_is_found_by_keyboard_and_back_returns(platoon, visit):
    page = visit(address(platoon, 2))
    page.keyboard.type("/munoz\n")
    expect(page.locator("h1:focus")).to_contain_text("Muñoz, Sam")
    page.go_back()
    expect(page.locator("h1")).to_contain_text("Platoon 1")


def test_debriefs_are_shown_and_nothing_private_is_in_the_file(platoon, visit):
    page = visit(address(platoon, 2))
    [(description, owner, _)] = cells(page, "Open action items")
    assert "radios" in description and owner == "Bielski, Sam"
    assert [row[0] for row in cells(page, "How the teams talk")] == ["A/1/1"]
    source = address(platoon, 2).read_text(encoding="utf-8")
    assert not [word for word in ("zebrafish", "marmalade", "rater_id") if word in source]


def test_a_dashboard_follows_its_iteration_and_a_failure_is_reported(office, visit):
    write_rows(office.workspace.inbox / "second.csv", agreeing("ABCDE", 2))
    address(office, 2).mkdir(parents=True)
    outcome = office.run(roster("ABCDE"), agreeing("ABCDE"))
    assert outcome.status == 1 and "iteration-2/dashboard.html: cannot be written" in outcome.text
    assert office.query("SELECT outcome FROM runs") == [("failed",)]

    address(office, 2).rmdir()
    with mock.patch.object(dashboards, "dashboard_page", wraps=dashboards.dashboard_page) as made:
        assert office("retry").status == 0
    assert [call.args[1] for call in made.call_args_list] == [2]
    expect(visit(address(office, 2)).locator("h1")).to_contain_text("Squad 1")

    assert office("sign", "--candidate", "A", "--name", "Capt Reyes").status == 0
    assert tile(visit(address(office, 2)), "Forms signed") == "Forms signed 1 of 5 4 in draft"


def test_an_iteration_that_is_gone_loses_its_dashboard_and_leaves_the_others_alone(office):
    write_rows(office.workspace.inbox / "second.csv", agreeing("ABCDE", 2))
    office.run(roster("ABCDE"), agreeing("ABCDE"))
    written = address(office, 1).stat().st_mtime_ns
    assert address(office, 2).exists()
    assert office("withdraw", "second.csv", "--reason", "Sent by mistake").status == 0
    assert office("run").status == 0
    assert not address(office, 2).exists() and address(office, 1).stat().st_mtime_ns == written


def test_only_those_below_the_standard_owe_a_short_form(office, visit):
    office.configure('[form]\nkind = "short"\n')
    sheets = [row | {"assessment": "below" if row["ratee_id"] == "E" else "within"} for row in agreeing("ABCDE")]
    office.run(roster("ABCDE"), sheets)
    assert tile(visit(address(office, 1)), "Forms signed") == "Forms signed 0 of 1 1 in draft"
    assert "None due" in tile(visit(address(office, 1), "#candidate/A"), "Form")


def test_a_unit_shows_its_commonest_themes_and_how_they_moved(office, visit):
    later = agreeing("ABCDE", 2)
    for row in (row for row in later if row["ratee_id"] in "AB"):
        row["negative_remark_1"] = "Is late to every formation."
    office.run(roster("ABCDE"), agreeing("ABCDE") + later)
    card = visit(address(office, 2)).locator(".card", has_text="Commonest weaknesses")
    expect(card.get_by_role("row", name="too harshly")).to_have_text(re.compile("3 of 5.*2 fewer"))
    expect(card.get_by_role("row", name="often late")).to_have_text(re.compile("Abara.*Bielski.*2 of 5.*2 more"))
    expect(visit(address(office, 2), "#candidate/A").get_by_role("row", name="often late")).to_contain_text("4 of 4")
