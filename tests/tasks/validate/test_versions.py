from datetime import datetime

import pytest


def at(hour):
    return datetime(2026, 3, 14, hour)


def test_a_later_run_wins_and_the_old_remark_is_still_screened(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    cycle.add("fix.csv", [cycle.sheet("a", "Long", mark="above", remarks=[("courage", "Bold."), (None, None)])])
    result = cycle.validate()
    assert (result.marks["AB"], result.praise["AB"], result["remarks"].height) == ("above", "Bold.", 39)
    assert result.loose == ["A doubts B.", "A likes B."]
    assert result.counts == [(2, 20, 19, 0, 1), (3, 1, 1, 0, 0)]
    assert result["problems"].is_empty()


def test_identical_rows_count_once_and_differing_ones_wait(cycle):
    extra = [cycle.sheet("A", "B", "1st", mark="WITHIN"), cycle.sheet("A", "C", 2, mark="above")]
    cycle.add("sheets.csv", cycle.sheets() + extra)
    result = cycle.validate()
    assert result.faults == [("conflicting_sheets", 3), ("conflicting_sheets", 23)]
    assert (len(result.ranks), len(result.marks), len(result.praise)) == (20, 19, 20)
    cycle.add("fix.csv", extra[1:])
    result = cycle.validate()
    assert (result.faults, result.marks["AC"]) == ([], "above")


def test_the_latest_finished_submission_wins_whenever_it_came(cycle):
    rows = [
        cycle.sheet("A", "B", mark="above", submitted_at=at(9)),
        cycle.sheet("A", "B", mark="below", submitted_at=at(10), finished=False),
        cycle.sheet("F", "G", finished=False),
    ]
    cycle.add("new.csv", rows)
    cycle.add("old.csv", cycle.sheets(), submitted_at=at(8))
    result = cycle.validate()
    assert (result.marks["AB"], result.faults) == ("above", [("unfinished", 4)])


def test_an_edited_export_is_a_correction(cycle):
    cycle.add("export.csv", cycle.sheets(), submitted_at=at(8))
    cycle.add("export.csv", cycle.sheets(AB={"mark": "below"}), submitted_at=at(8))
    assert cycle.validate().marks["AB"] == "below"


def test_a_fresh_export_undoes_no_untimed_correction_but_a_resubmission_does(cycle):
    cycle.add("export.csv", cycle.sheets(), submitted_at=at(8))
    cycle.add("fix.csv", [cycle.sheet("A", "B", mark="above")])
    cycle.add("export.csv", cycle.sheets(), submitted_at=at(8))
    assert cycle.validate().marks["AB"] == "above"
    cycle.add("export.csv", cycle.sheets(AB={"mark": "below", "submitted_at": at(9)}), submitted_at=at(8))
    assert cycle.validate().marks["AB"] == "below"


@pytest.mark.parametrize("path", ["sheets.csv", "sheets (1).csv"])
def test_a_row_that_has_not_changed_since_its_files_last_version_undoes_no_correction(cycle, path):
    cycle.add("sheets.csv", cycle.sheets())
    cycle.add("fix.csv", [cycle.sheet("A", "B", mark="above")])
    cycle.add(path, cycle.sheets(CD={"mark": "below"}, AB={"remarks": [("courage", "Bold."), (None, None)]}))
    result = cycle.validate()
    assert (result.marks["AB"], result.marks["CD"], result.praise["AB"]) == ("above", "below", "Bold.")
    assert result["problems"].is_empty()
    cycle.add(path, cycle.sheets(AB={"mark": "below"}))
    assert cycle.validate().marks["AB"] == "below"


def test_a_correction_that_undoes_another_files_is_pointed_out(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    cycle.add("fix.csv", [cycle.sheet("A", "B", mark="above")])
    cycle.add("back.csv", [cycle.sheet("A", "B")])
    result = cycle.validate()
    assert (result.marks["AB"], result.notices) == ("within", ["correction_undone"])


def test_rows_that_differ_stay_in_conflict_until_one_is_deleted(cycle):
    rival = [cycle.sheet("A", "B", mark="above")]
    cycle.add("sheets.csv", cycle.sheets() + rival)
    cycle.add("sheets.csv", cycle.sheets(CD={"mark": "below"}) + rival)
    assert cycle.validate().faults == [("conflicting_sheets", 2), ("conflicting_sheets", 22)]
    cycle.add("sheets.csv", cycle.sheets())
    assert (cycle.validate().faults, cycle.validate().marks["AB"]) == ([], "within")


def test_a_roster_that_is_saved_again_undoes_no_correction(cycle):
    people = cycle.people("ABCDE")
    cycle.add("people.csv", people)
    cycle.add("fix.csv", [people[0] | {"last_name": "Bester"}])
    cycle.add("people.csv", [*people[:4], people[4] | {"first_name": "Piet"}])
    names = set(cycle.validate()["members"].select("last_name", "first_name").rows())
    assert {("Bester", "Marcus"), ("Van Dyke", "Piet")} <= names


def test_blanks(cycle):
    blank = {"rank": None, "mark": None, "remarks": [(None, None)]}
    cycle.add("sheets.csv", cycle.sheets())
    cycle.add("marks only.csv", [cycle.sheet("A", "B", **blank | {"mark": "above"})])
    cycle.add(
        "fix.csv", [cycle.sheet("A", "C", **blank), cycle.sheet("A", "D", 3, mark=None), cycle.sheet("A", "E", 4)]
    )
    result = cycle.validate()
    assert (len(result.ranks), len(result.praise), result.marks["AB"]) == (20, 20, "above")
    assert ("AC" in result.marks, "AD" in result.marks, result.notices) == (True, False, ["part_erased"])


def test_a_whole_ranking_replaces_all_earlier_ranks(cycle):
    def ranking(order):
        return [{"rater": "A", "ratee": who, "rank": str(n), "entry": n, "row": 2} for n, who in enumerate(order, 1)]

    cycle.add("sheets.csv", cycle.sheets())
    cycle.add("first.csv", ranking("BCDZ"), whole=True)
    cycle.add("second.csv", ranking("EDC"), whole=True)
    result = cycle.validate()
    assert {pair: rank for pair, rank in result.ranks.items() if pair[0] == "A"} == {"AE": 1, "AD": 2, "AC": 3}
    assert (len(result.marks), result.faults) == (20, [])


def test_wrong_people_are_mended_by_the_same_path_or_the_same_content(cycle):
    faulty = cycle.sheets(AB={"ratee": "Lnog"}, BA={"rater": "Z"}, CA={"ratee": "C"})
    cycle.add("sheets.csv", faulty)
    cycle.add("fix.csv", [cycle.sheet("A", "B"), cycle.sheet("B", "A")])
    assert cycle.validate().faults == [("self_rating", 10)]
    cycle.add("sheets.csv", faulty)
    assert cycle.validate().faults == [("self_rating", 10)]
    cycle.add("sheets.csv", cycle.sheets(CA=None))
    result = cycle.validate()
    assert (result["problems"].height, result.loose) == (0, ["C doubts A.", "C likes A."])


def test_a_faulty_copy_beside_a_sound_sheet_is_still_a_fault(cycle):
    cycle.add("sheets.csv", [*cycle.sheets(), cycle.sheet("A", "B") | {"ratee": "Z"}])
    assert cycle.validate().faults == [("unknown_person", 22)]


def test_a_repeat_changes_nothing_and_a_cut_deletes_nothing(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    first = cycle.validate()
    cycle.add("sheets.csv", cycle.sheets())
    repeated = cycle.validate()
    cycle.add("sheets.csv", cycle.sheets(BA={"remarks": [("tact", "B likes A."), ("bearing", "B dou")]})[:5])
    cut = cycle.validate()
    assert first.counted == repeated.counted == cut.counted
    assert (repeated.notices, cut.notices, cut.faults) == ([], ["shorter_file"], [])


def test_a_withdrawn_file_gives_way_to_the_earlier_version(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    first = cycle.validate()
    cycle.withdraw(cycle.add("sheets.csv", cycle.sheets(AB={"mark": "below"}, AC={"ratee": "Z"})))
    result = cycle.validate()
    assert (result.counted, result["problems"].height) == (first.counted, 0)


def test_a_withdrawn_sheet_stays_out_until_it_changes(cycle):
    cycle.add("sheets.csv", cycle.sheets())
    cycle.withdraw_sheet("A", "B")
    cycle.add("sheets.csv", cycle.sheets())
    result = cycle.validate()
    assert ("AB" in result.marks, result["problems"].height, len(result.loose)) == (False, 0, 2)
    cycle.add("sheets.csv", cycle.sheets(AB={"mark": "below"}))
    result = cycle.validate()
    assert (result.marks["AB"], result.ranks["AB"], result.praise["AB"]) == ("below", 1, "A likes B.")
