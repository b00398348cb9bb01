"""Staff see what screening cut and why, and can release it."""

from harness import agreeing, roster
from staff import Staff, form_of, remark_id, stored

KEPT, CUT = "Talks over people in every brief.", "As his rackmate I hear it all night too."
HELD = "Shouted at Eriksen over a canteen."


def test_a_sentence_or_a_remark_is_released_in_one_recorded_step_and_can_be_taken_back(office):
    sheets = agreeing("ABCDE")
    about_a = [row for row in sheets if row["ratee_id"] == "A"]
    about_a[0]["negative_remark_1"], about_a[1]["negative_remark_1"] = f"{KEPT} {CUT}", HELD
    office.run(roster("ABCDE"), sheets)
    assert KEPT in office.form_text("A") and "rackmate" not in office.published_text()
    staff, cut, held = Staff(office), remark_id(office, f"{KEPT} {CUT}", "A"), remark_id(office, HELD, "A")
    assert f'Cut, as it may give away its writer: <q class="said">{CUT}</q>' in staff.read("A")

    assert staff.edit("A", "wording", cut, f"{KEPT} {CUT} Really.").status_code == 400
    assert staff.edit("A", "release", f"{cut}/1").status_code == 400
    assert staff.edit("A", "release", f"{cut}/2").status_code == staff.edit("A", "release", held).status_code == 200
    assert staff.read("A").count("Released by Capt Reyes") == 2
    assert [(row["kind"], row["made_by"]) for row in stored(office, "edits")] == [("release", "Capt Reyes")] * 2
    office("run")
    assert f"{KEPT} {CUT}" in office.form_text("A") and HELD in office.form_text("A")
    assert "rackmate" not in str(office.query("FROM remarks"))

    staff.edit("A", "drop", str(stored(office, "edits")[0]["edit_id"])), staff.edit("A", "hold", held)
    office("run")
    assert KEPT in office.form_text("A") and not any(
        word in office.published_text() for word in ("rackmate", "canteen")
    )


def test_a_signed_form_is_to_amend_and_not_given_out_once_a_release_on_it_is_taken_back(office):
    sheets = agreeing("ABCDE")
    next(row for row in sheets if row["ratee_id"] == "A")["negative_remark_1"] = f"{KEPT} {CUT}"
    office.run(roster("ABCDE"), sheets)
    staff, cut = Staff(office), remark_id(office, f"{KEPT} {CUT}", "A")
    staff.edit("A", "release", f"{cut}/2")
    assert staff.sign("A").status_code == 200 and CUT in office.form_text("A")

    staff.edit("A", "drop", str(stored(office, "edits")[0]["edit_id"]))
    assert form_of(office, "A").changes == "quotes"
    assert staff.get("/download/form", id="A").status_code == 409
    office("run")
    assert office.status()["iterations"][0]["to_amend"] == 1
