"""What a link with a unit sees of a candidate who was transferred, and of writers elsewhere."""

from pathlib import Path

from harness import agreeing
from peerbrief.app import review
from peerbrief.sql.store import open_store
from staff import FIRST, SECOND, Staff, add_action_item, company, form_of, stored

SECOND_SQUAD = {"company": "A", "platoon": "2", "squad": "1"}


def test_only_these_modules_open_the_store_so_no_route_can_read_past_the_limit():
    sources = {path.stem: path.read_text(encoding="utf-8") for path in Path(review.__file__).parent.glob("*.py")}
    assert {name for name, text in sources.items() if "open_store" in text} == {
        "staff_request",
        "talks",
        "background_runs",
    }


def test_a_form_signed_before_a_transfer_shows_as_signed_and_no_more(unit):
    old, new, both = Staff(unit, "Maj Old", "A/1"), Staff(unit, "Lt Park", "A/2"), Staff(unit, "Col Cho", "A")
    old.edit("A2", "assessment", text="below", reason="The walrus event")
    old.post("/lookup/remark", "A2", target=form_of(unit, "A2").squad.remarks.filter(candidate_id="A2")["remark_id"][0])
    assert old.sign("A2").status_code == 200
    old.post("/form/receipt/rebuttal", "A2", text="A quokka did it.")
    moved = [company()[0][1] | {"platoon": 2, "iteration": 1}]
    unit("reopen", "A/1/1")
    sheets = [row for row in agreeing([*SECOND[:4], "A2"]) if "A2" in (row["rater_id"], row["ratee_id"])]
    unit("run", unit.file("moved.csv", moved), unit.file("more.csv", sheets))

    seen = new.read("A2") + new.get("/forms").text + new.get("/squad", **SECOND_SQUAD).text
    assert "signed in another unit" in seen and "Signed</span>" in new.read("A2") and "To amend" not in seen
    assert not [part for part in ("Maj Old", "walrus", "quokka", "Rebuttal", "Below standard", " of 7") if part in seen]
    assert all(part in both.read("A2") for part in ("Maj Old", "walrus", "quokka", "Looked up"))
    for path, more in (("/form.pdf", {}), ("/form.pdf", {"version": 1}), ("/form/pictures", {})):
        assert new.get(path, id="A2", **more).status_code == 404
    assert "No form is signed" in new.get("/squad.pdf", **SECOND_SQUAD).text
    refused = (
        new.sign("A2", reason="Anew", accept=True),
        new.edit("A2", "undo"),
        new.post("/form/receipt/delivery", "A2"),
        new.post("/squad/sign", SECOND_SQUAD, versions={"A2": new.version("A2")}),
    )
    assert all("another unit" in answer.json()["error"] for answer in refused) and len(stored(unit, "signatures")) == 1
    assert new.sign("B2").status_code == 200

    assert both.sign("A2", reason="Transferred", accept=True).status_code == 200
    assert new.get("/form.pdf", id="A2").status_code == 200
    assert new.get("/form.pdf", id="A2", version=1).status_code == 404
    assert "quokka" not in new.read("A2") and "Overrode the" not in new.read("A2")


def test_action_items_stay_with_the_squad_of_their_time_and_the_last_result_follows_its_person(unit):
    old, new, both = Staff(unit, unit="A/1"), Staff(unit, unit="A/2"), Staff(unit, unit="A")
    moved = [company()[0][1] | {"platoon": 2, "iteration": 2}]
    sheets = agreeing([*SECOND[:4], "A2"], 2) + agreeing([id for id in FIRST if id != "A2"], 2)
    first_file = stored(unit, "files")[0]["file_id"]
    unit("run", unit.file("moved.csv", moved), unit.file("second.csv", sheets))
    for name, team in (("earlier", None), ("later", None), ("debrief", "A/1/1")):
        add_action_item(unit, name, "A2", team_id=team)
    with open_store(unit.workspace) as store:
        store.connection.execute("UPDATE transcripts SET file_id = ? WHERE kind = 'earlier'", [first_file])

    def shown(staff, iteration):
        text = staff.get("/form", id="A2", iteration=iteration).text
        return [part for part in ("earlier map", "debrief map", "later map", "Since iteration 1") if part in text]

    assert shown(old, 1) == ["earlier map", "debrief map"]
    assert shown(new, 2) == ["later map", "Since iteration 1"]
    assert len(shown(both, 2)) == 4


def test_a_concerns_writer_in_another_unit_and_its_file_are_not_named(unit):
    def writer(limit):
        return Staff(unit, unit=limit).post("/lookup/concern", {}, target=concern).json()["writer"]

    concern = form_of(unit, "B1").concerns[0]["concern_id"]
    assert "(B2)" in writer("A/2") and "sheets.csv" not in writer("A/2")
    with open_store(unit.workspace) as store:
        store.connection.execute("UPDATE concerns SET rater_id = 'A2'")
    assert writer("A/2").startswith("Someone outside your unit;")
    assert "Bielski" in writer(None) and "sheets.csv" in writer(None)
