import json


def test_matched_names_count_as_if_written_right_until_undone(cycle, new_cycle):
    wrong = {"AB": {"rater": "Bset", "ratee": "Hanna"}}
    file_id = cycle.add("sheets.csv", cycle.sheets(**wrong))
    assert cycle.validate().faults == [("unknown_person", 2)]
    cycle.fix("rater", "A", file_id=file_id, rater="Bset", ratee="Hanna")
    [[sheet]] = map(json.loads, cycle.validate()["problems"]["sheets"])
    assert sheet == [file_id, 2, "A", "Hanna", "A", ["A", "1", "1"], "B"]
    cycle.fix("ratee", "B", file_id=file_id, rater="A", ratee="Hanna")

    right = new_cycle()
    right.add("roster.csv", cycle.people("ABCDE") + cycle.people("FGH", squad="2"))
    right.add("sheets.csv", right.sheets())
    assert cycle.validate().counted == right.validate().counted and not cycle.validate().faults
    cycle.undo()
    assert "AB" not in cycle.validate().marks


def test_a_match_holds_for_its_files_versions_and_for_no_other_file_or_iteration(cycle):
    file_id = cycle.add("sheets.csv", cycle.sheets(AB={"ratee": "Hanna"}))
    cycle.fix("ratee", "B", file_id=file_id, rater="A", ratee="Hanna")
    cycle.add("sheets.csv", cycle.sheets(AB={"ratee": "Hanna", "mark": "above"}))
    cycle.add("other.csv", [cycle.sheet("A", "Hanna", mark="below")])
    cycle.add("sheets.csv", cycle.sheets(AB={"ratee": "Hanna"}), iteration=2)
    assert cycle.validate().marks["AB"] == "above" and cycle.validate().faults == [("unknown_person", 2)]
    assert "AB" not in cycle.validate(2).marks


def test_a_matched_raters_sheets_stay_when_the_squad_closes(cycle):
    file_id = cycle.add("sheets.csv", cycle.sheets(AB={"rater": "Bset"}))
    cycle.fix("rater", "A", file_id=file_id, rater="Bset", ratee="B")
    cycle.close()
    assert "AB" in cycle.validate().marks and not cycle.validate().faults


def test_a_dropout_is_as_one_on_the_roster_from_its_iteration_on(cycle, new_cycle):
    listed = new_cycle()
    listed.add("roster.csv", cycle.people("ABCDE") + cycle.people("FGH", squad="2"))
    listed.add("left.csv", cycle.people("C", status="dropped"), iteration=2)
    for each in (cycle, listed):
        for iteration in (1, 2, 3):
            each.add(f"{iteration}.csv", cycle.sheets(), iteration=iteration)
    cycle.fix("dropout", "C", iteration=2)
    assert [cycle.validate(n).counted for n in (1, 2, 3)] == [listed.validate(n).counted for n in (1, 2, 3)]
    assert "AC" in cycle.validate(1).marks and "AC" not in cycle.validate(3).marks
    cycle.undo()
    assert "AC" in cycle.validate(3).marks
