import re
import signal
import urllib.request

import pytest
from harness import processes_of
from staff import CONCERN, ORIGIN, REVEALING, Staff, form_of, remark_id, stored

SECOND_SQUAD = {"company": "A", "platoon": "2", "squad": "1"}


def test_the_page_needs_its_link_its_host_and_its_origin(drafted):
    staff = Staff(drafted)
    answer = staff.client.get(staff.link.address(8000))
    assert {"HttpOnly", "SameSite=strict"} <= set(answer.headers["set-cookie"].split("; "))
    assert staff.link.secret not in answer.headers["set-cookie"] + answer.text
    assert answer.headers["cache-control"] == "no-store" and "unsafe" not in answer.headers["content-security-policy"]
    for headers in ({"Host": "school.example:8000"}, {"Origin": "http://school.example"}, {"Origin": "null"}):
        assert staff.client.get("/", headers=headers).status_code == 403
    assert staff.client.post("/form/edit", json={}).status_code == 403
    staff.client.cookies.clear()
    for path in ("/", "/?token=wrong", "/?token=é", "/static/review.js", "/form.pdf?cycle=1&iteration=1&id=A1"):
        assert staff.client.get(path, headers={"Origin": ORIGIN}).status_code == 403


def test_a_link_limited_to_a_unit_reaches_nothing_of_another_on_any_route(unit):
    staff, concern = Staff(unit, unit="a/1"), form_of(unit, "B1").concerns[0]["concern_id"]
    seen = (
        staff.get("/forms").text
        + staff.get("/concerns").text
        + staff.get("/forms", find="B").text
        + staff.get("/next").text
    )
    assert "Bielski" in seen and "Tremblay" not in seen and "hazed" not in seen and "open concern" not in seen
    fields = {"verb": "comment", "text": "Good.", "version": form_of(unit, "B1").version, "versions": {"B1": ""}}
    routes = staff.client.app.openapi()["paths"]
    assert len(routes) > 15
    for path in routes.keys() - {"/", "/forms", "/next", "/concerns", "/state", "/brief.css", "/squad/sign/progress"}:
        if path.startswith(("/bring", "/run", "/start")):  # They name no form; test_bringing.py has their limits.
            continue
        if path.startswith(("/debrief", "/download", "/mend", "/stop")):  # Their own tests have theirs.
            continue
        for where in ({"id": "B1"}, SECOND_SQUAD):
            if "get" in routes[path]:
                answer = staff.get(path, **where)
            else:
                target = concern if "concern" in path else remark_id(unit, CONCERN, "B1")
                answer = staff.post(path.format(kind="delivery"), where, **fields, target=target)
            assert answer.status_code == 404, path
    assert staff.post("/lookup/remark", "A1", target=remark_id(unit, CONCERN, "B1")).status_code == 404
    assert not any(stored(unit, table) for table in ("edits", "lookups", "signatures", "concern_actions"))


def test_a_writer_shows_only_on_request_which_is_logged(unit):
    staff = Staff(unit)
    assert REVEALING in staff.read("A1") and "Fujita" not in staff.read("A1")
    assert "Fujita, Sam (A6)" in staff.post("/lookup/remark", "A1", target=remark_id(unit, REVEALING)).json()["writer"]

    squad = staff.get("/squad", **SECOND_SQUAD).text
    pattern = re.search(r'/lookup/pattern" data-target="(\w+)"', squad)[1]
    assert not re.search(
        "Tremblay|Ulloa|Vasquez|Wexford|Yamada", squad.partition("Rater patterns")[2].partition("</section")[0]
    )
    assert re.search(r"\(B\d\)", staff.post("/lookup/pattern", SECOND_SQUAD, target=pattern).json()["writer"])

    assert "sheets.csv" not in staff.get("/concerns").text
    concern = form_of(unit, "B1").concerns[0]["concern_id"]
    assert "(B2)" in staff.post("/lookup/concern", {}, target=concern).json()["writer"]
    logged = [(row["kind"], row["made_by"]) for row in stored(unit, "lookups")]
    assert logged == [(kind, "Capt Reyes") for kind in ("remark", "pattern", "concern")]
    assert "Looked up who is behind a remark" in staff.read("A1")


def test_the_queue_puts_a_concern_first_and_a_leavers_concern_can_be_reached(drafted):
    staff = Staff(drafted)
    queue = staff.get("/forms").text
    assert queue.index("Tremblay") < queue.index("Ulloa") < queue.index("Bielski") and "2 open concerns" in queue
    assert staff.get("/next").url.params["id"] == "B1"
    assert "Yamada, Sam</b>, who has left" in Staff(drafted, unit="A/2").get("/concerns").text
    assert "Tremblay" not in staff.get("/forms", find="biel").text


@pytest.mark.parametrize("option", [("--unit", "A/9"), ("--link", "Capt Reyes=")])
def test_a_mistyped_unit_is_refused(drafted, option):
    assert drafted("review", *option).status == 2


def test_the_command_prints_a_link_for_each_person_and_stops_on_sigterm(drafted):
    with drafted.spawn("review", "--name", "Maj Cho", "--link", "Capt Reyes=A/2") as process:
        try:
            lines = [process.stdout.readline() for _ in range(2)]
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            pages = [opener.open(line.split()[-1].replace("/?", "/forms?")).read().decode() for line in lines]
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0
    assert lines[0].startswith("Maj Cho: http://127.0.0.1:") and lines[1].startswith("Capt Reyes (A/2): ")
    assert ["Bielski" in page for page in pages] == [True, False] and not processes_of(process)


def test_a_missing_link_and_an_unknown_address_get_pages(drafted):
    staff, page = Staff(drafted), {"Accept": "text/html"}
    for path in ("/nowhere", "/form/edit", "/static/nothing.js"):
        answer = staff.client.get(path, headers=page)
        assert answer.status_code == 404 and "<h1>No such page" in answer.text and "Bring files" in answer.text
    staff.client.cookies.clear()
    answer = staff.client.get("/forms", headers=page)
    assert answer.status_code == 403 and "<h1>You need your link" in answer.text and "Reyes" not in answer.text
    assert staff.client.get("/static/review.css").status_code == 200
