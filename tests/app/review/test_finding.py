"""Finding people and one's place in a company of 113, on the queue and the dashboard, at any width and on paper."""

import html
import io
import re

import pdfplumber
import pytest
from browsing import idle_runs, settle
from dashboards import cells, tile
from dashboards import chromium as chromium
from dashboards import visit as visit
from harness import agreeing, ranked, roster
from peerbrief.app.review.access import Link
from peerbrief.app.review.server import serving
from playwright.sync_api import expect
from staff import Staff

NAMES = {
    4: ("Featherstonehaugh-Smythe", "Bartholomew"),
    5: ("Guerrero-Hayes", "Noémi"),
    20: ("Iverson", "Brett"),
    21: ("Castañeda", "Andrés"),
    22: ("D'Amico", "Vincent"),
    23: ("O'Connell", "Siobhán"),
    24: ("Lee", "Kim"),
    25: ("Kim", "Lee"),
    26: ("Van der Berg", "Łukasz"),
    27: ("Strauß", "Robert"),
    28: ("Chen", "Li"),
    29: ("李", "伟"),
    110: ("Li", "Wei"),
} | {number: ("Lindqvist", f"Olivia {chr(35 + number)}") for number in range(30, 45)}
FIRST_FOUND = {
    "8": ["8"],
    "7": ["7"],
    "007": ["7"],
    "Li": ["110", "28", "30"],
    "wei li": ["110"],
    "Brett Iverson": ["20"],
    "iverson,brett": ["20"],
    "Cadet Brett A. Iverson Jr.": ["20"],
    "B Ivers": ["20"],
    "Iverson (20)": ["20"],
    "Castaneda": ["21"],
    "CASTAN\u0303EDA": ["21"],
    "Damico": ["22"],
    "d amico": ["22"],
    "O’Connell": ["23"],
    "Kim Lee": ["24", "25"],
    "Kim, Lee": ["25", "24"],
    "lukasz vanderberg": ["26"],
    "Bob Strauss": ["27"],
    "李": ["29"],
    "hayes": ["5"],
    "Brett Castaneda": [],
    "<zz>'": [],
    ",": [],
}
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll('.table, tbody th, .rows a')]
    .filter(box => box.scrollWidth > box.clientWidth + 1).map(box => box.innerText.slice(0, 40))"""


@pytest.fixture(scope="module")
def crowd(new_office):
    """In squad 1, three tie for last twice. In squad 2, 7 and 8 leave and 12 passes 11. The others send nothing."""
    office, ids = new_office(), [str(number) for number in range(1, 114)]
    people = roster(ids[:6]) + roster(ids[6:13], 2)
    people += [person for at in range(13, 113, 10) for person in roster(ids[at : at + 10], at // 10 + 2)]
    for number, (last, first) in NAMES.items():
        people[number - 1] |= {"last_name": last, "first_name": first}
    people[26]["preferred_name"] = "Bob"
    people += [person | {"iteration": 2, "status": "dropped"} for person in people[6:8]]
    orders = {"1": "23456", "2": "13564", "3": "12645", "4": "12356", "5": "12364", "6": "12345"}
    sheets = ranked(orders) + ranked(orders, 2) + agreeing(ids[6:13]) + agreeing(["9", "10", "12", "11", "13"], 2)
    outcome = office.run(people, sheets)
    assert outcome.status == 0, outcome.text
    return office


@pytest.fixture
def dashboard(crowd, visit):
    return lambda fragment="": visit(crowd.root / "out/1/iteration-2/dashboard.html", fragment)


@pytest.fixture
def queue(crowd, chromium):
    link, page = Link("Capt Reyes"), chromium.new_page()
    with serving(crowd.workspace, [link], 0, idle_runs()) as port:
        page.goto(f"http://127.0.0.1:{port}/forms?cycle=1&iteration=1&token={link.secret}")
        yield page
        page.close()


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title))


def test_both_pages_find_the_same_people_with_exact_hits_first(crowd, visit):
    staff, page = Staff(crowd), visit(crowd.root / "out/1/iteration-1/dashboard.html")
    for typed, first in FIRST_FOUND.items():
        section = re.search(r'id="found".*?</section>', staff.get("/forms", find=typed).text, re.DOTALL)[0]
        listed = re.findall(r'class="muted id">(.*?)<', section)
        assert listed[: len(first) or None] == first, typed
        assert page.evaluate("typed => search(typed).map(person => person.candidate_id)", typed) == listed, typed
    assert "Squad 2" in html.unescape(staff.get("/forms", find="A/1/2").text)
    page.keyboard.type("/7")
    expect(page.locator("#finder a").first).to_contain_text("7 · Squad 2")
    expect(page.locator("#finder")).to_contain_text("more. Type more")
    page.keyboard.press("Enter")
    expect(page.locator("h1 small")).to_have_text("7")


def test_nobody_is_said_only_when_it_is_known_and_a_tie_for_last_is_low(dashboard):
    page = dashboard("#unit/A/1/3")
    attention = page.locator("section", has_text="Who needs attention").inner_text()
    assert attention.count("Not known") == 2 and "Nobody" not in attention
    expect(card(dashboard(), "Assessed below")).to_contain_text("Nobody so far. Not known for 100 of 111")
    page = dashboard("#unit/A/1/1")
    expect(card(page, "Assessed below").locator(".empty")).to_have_text("Nobody.")
    assert [row[1:3] for row in cells(page, "In the bottom third twice running")] == [["4 of 6, tied"] * 2] * 3


def test_a_fall_to_a_better_rank_is_explained(dashboard):
    why = "Among the 5 ranked both times: was 3, now 4"
    change = tile(dashboard("#candidate/11"), "Was 5 of 7")
    assert "Down 1" in change and why in change
    expect(card(dashboard(), "Fell most")).to_contain_text(why)
    assert "Among" not in tile(dashboard("#candidate/1"), "Was 1 of 6")


def test_the_weakest_traits_are_said_in_words(crowd, dashboard):
    shares = crowd.query("SELECT trait, share FROM traits_by_platoon WHERE iteration = 2 AND side = 'negative'")
    most = max(share for _, share in shares)
    first, second, third = sorted(trait for trait, share in shares if share == most)
    said = f"Weakest traits: {first}, {second} and {third}, each named as a weakness on {most:.0%} of sheets."
    expect(dashboard().locator(".findings")).to_contain_text(said)
    assert dashboard("#unit/A/1/3").locator(".findings").count() == 0


def test_back_returns_to_the_place_in_a_dashboard_s_list(dashboard):
    page = dashboard()
    page.evaluate("for (const person of PEOPLE.values()) person.assessment = 'below'; show()")
    below = card(page, "Assessed below")
    below.get_by_role("button", name="Show all").click()
    link = below.get_by_role("link").nth(60)
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    link.click()
    expect(below).to_have_count(0)
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(link).to_be_focused()
    assert link.bounding_box() == place


def test_back_returns_to_the_place_in_the_queue(queue):
    link = queue.locator("[data-row]").last
    link.scroll_into_view_if_needed()
    place = link.bounding_box()
    assert queue.evaluate("scrollY") > 0
    link.click()
    expect(queue.locator("#draft")).to_be_visible()
    queue.go_back()
    expect(link).to_be_focused()
    assert link.bounding_box() == place


@pytest.mark.parametrize("width", [390, 820, 1366])
def test_nothing_on_the_dashboard_is_cut_off(dashboard, width):
    dashboard().set_viewport_size({"width": width, "height": 800})
    for fragment in ("", "#candidate/4", "#unit/A/1/2", "#unit/A/1/1"):
        page = dashboard(fragment)
        assert page.evaluate(CUT_OFF) == [], fragment
    expect(page.get_by_role("cell", name="Within standards")).to_have_count(6)
    names = page.evaluate(
        """() => {
            const { ctx, width, scales: { names } } = Object.values(Chart.instances).find(chart => chart.scales.names);
            return names.getLabelItems().map(({ label, font, options }) => {
                ctx.font = font.string;
                return [label, options.translation[0] + ctx.measureText(label).width <= width];
            });
        }"""
    )
    assert len(names) == 6 and all(label and fits for label, fits in names)


def test_the_review_page_s_lists_fit_a_phone(queue):
    queue.set_viewport_size({"width": 390, "height": 800})
    for onward in ("h2 a:text-matches('Squad 1$')", "[data-row]"):
        assert queue.evaluate(CUT_OFF) == []
        assert min(name.bounding_box()["width"] for name in queue.locator(".rows .grow").all()[:6]) > 150
        queue.locator(onward).first.click()
        settle(queue)
    queue.locator(".remark").first.click()
    assert queue.evaluate(CUT_OFF) == []
    expect(queue.locator(".remark:focus").get_by_role("button", name="Who?")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("fragment", ["", "#unit/A/1/1", "#candidate/4"])
def test_the_printed_dashboard_can_be_read_and_has_no_page_of_only_a_footer(dashboard, fragment):
    page = dashboard(fragment)
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        texts = [sheet.extract_text() for sheet in pdf.pages]
        sizes = [letter["size"] for letter in pdf.chars if letter["upright"]]
    assert min(sizes) > 7.9 and "For staff only" in texts[0]
    assert "traits" in texts[-1].lower() and "For staff only" not in "".join(texts[1:])
    assert page.locator("body.paper").count() == 0
