"""What analysts learn of signing and of what was held back."""

from staff import TACT, Staff, company, remark_id, stored

SIGNATURES = "SELECT candidate_id, version, signed_by, in_force, to_amend, delivered_by, rebutted FROM signatures"
HELD = "SELECT remarks, held_whole, held_in_part, held_by_staff FROM held_remarks WHERE squad = '1' AND platoon = '1'"


def test_signatures_follow_deliveries_edits_and_amendments(signed_squad):
    office, staff = signed_squad, Staff(signed_squad, "Lt Park")
    for candidate in "ABC":
        staff.post("/form/receipt/delivery", candidate, text="By the walrus")
    staff.post("/form/receipt/rebuttal", "A", text="A quokka did it.")
    [wrong] = (row for row in stored(office, "receipts") if row["candidate_id"] == "B")
    assert staff.post("/form/retract", "B", target=wrong["made_at"].isoformat()).status_code == 200
    assert staff.background_runs.ask.call_count == 5
    assert office("run").status == 0
    assert office.query("SELECT candidate_id FROM signatures WHERE delivered_at >= signed_at") == [("A",), ("C",)]

    for candidate in "CD":
        staff.edit(candidate, "comment", text="Amended.")
    assert staff.sign("C", reason="The zeppelin").status_code == 200
    assert office("run").status == 0
    assert office.query(f"{SIGNATURES} WHERE candidate_id < 'E'") == [
        ("A", 1, "Capt Reyes", True, False, "Lt Park", True),
        ("B", 1, "Capt Reyes", True, False, None, False),
        ("C", 1, "Capt Reyes", False, False, "Lt Park", False),
        ("C", 2, "Lt Park", True, False, None, False),
        ("D", 1, "Capt Reyes", True, True, None, False),
    ]
    signed_at = sorted((row["made_at"],) for row in stored(office, "signatures"))
    assert office.query("SELECT signed_at FROM signatures ORDER BY ALL") == signed_at
    assert not [word for word in ("walrus", "quokka", "zeppelin") if word in str(office.query("FROM signatures"))]


def test_what_was_held_is_counted_once_no_count_can_point_at_a_sheet_or_a_person(office):
    people, sheets, late = company()
    assert office.run(people, sheets).status in (0, 3)
    assert not office.query(HELD) and not office.query("FROM concern_counts")

    Staff(office).edit("A1", "hold", remark_id(office, TACT["A2"]))
    assert office("run", office.file("late.csv", [late])).status in (0, 3)
    assert office.query(HELD) == [(7 * 6 * 6, 1, 0, 1)]
    assert len(stored(office, "concerns")) == 2 and office.query("SELECT concerns FROM concern_counts") == [(None,)]

    third = late | {"negative_remark_2": "He cheated on the exam by copying answers."}
    assert office("run", office.file("late.csv", [third])).status in (0, 3)
    assert office.query("SELECT concerns FROM concern_counts") == [(3,)]
    assert office.query(HELD) == [(7 * 6 * 6, 2, 0, 1)]

    fourth = third | {"negative_remark_3": "He hazed another candidate and hit him in the squad bay."}
    assert office("run", office.file("late.csv", [fourth])).status in (0, 3)
    assert len(stored(office, "concerns")) == 4 and office.query("SELECT concerns FROM concern_counts") == [(None,)]
