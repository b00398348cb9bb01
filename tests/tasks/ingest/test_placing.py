import polars as pl
import pytest
from peerbrief.schemas.record import RECORD, ROW_TABLES
from peerbrief.schemas.settings import Settings
from peerbrief.schemas.sheets import Problems
from peerbrief.tasks.ingest.placing import Arrival, place_files
from peerbrief.tasks.review.without_erased import WithoutErased


def roster(ids="ABCDE", name="Name", **cells):
    unit = {"company": "A", "platoon": "1", "squad": "1"}
    return [{"candidate_id": i, "last_name": name + i, "first_name": i + name} | unit | cells for i in ids]


def sheets(ids="ABCDE", text="Good", **cells):
    return [
        {"rater": rater, "ratee": ratee, "rank": str(rank), "text": f"{text} {rater}{ratee}"} | cells
        for rater in ids
        for rank, ratee in enumerate(ids.replace(rater, ""), 1)
    ]


def file(path, rows, **asked):
    rows = [{"tab": "", "row": number} | row for number, row in enumerate(rows, 2)]
    keys = dict(zip(ROW_TABLES, ("candidate_id", "rank", "mark", "text", "answer"), strict=True))
    tables = {name: RECORD[name].of(row for row in rows if key in row).drop("file_id") for name, key in keys.items()}
    return Arrival(path, tables | {"problems": Problems.of(), "copy": pl.DataFrame()}, **asked)


class Store:
    def __init__(self):
        self.tables = {name: model.of() for name, model in RECORD.items()}
        self.batch = 0

    def run(self, *arrivals):
        """Each file's places. `codes`, `said` and `starts` then tell of the last file."""
        ranks = self.tables["ranking_rows"]
        known = self.tables | {
            "placements": ranks.select("file_id", "cycle", "iteration").unique(),
            "latest_pairs": ranks.select("cycle", "iteration", "rater", "ratee").unique(),
            "earlier_rows": self.tables["remark_rows"],
            "earlier_ranks": ranks,
        }
        self.batch += 1
        places = []
        for arrival, tables in zip(
            arrivals, place_files(list(arrivals), known, Settings(), WithoutErased(pl.DataFrame())), strict=True
        ):
            assert tables.keys() == arrival.tables.keys()
            file_id = self.tables["files"].height + 1
            tables["files"] = RECORD["files"].of([{"batch": self.batch, "path": arrival.path}])
            for name in ("files", *ROW_TABLES):
                rows = tables[name].with_columns(file_id=pl.lit(file_id, pl.Int64))
                self.tables[name] = pl.concat([self.tables[name], rows], how="diagonal")
            places.append({place for name in ROW_TABLES for place in tables[name]["cycle", "iteration"].rows()})
            self.codes, self.said = tables["problems"]["code"].to_list(), " ".join(tables["problems"]["cause"])
            self.starts = dict(tables["roster_rows"]["candidate_id", "iteration"].rows())
        return places


@pytest.fixture
def store():
    store = Store()
    assert store.run(file("sheets.csv", sheets()), file("roster.csv", roster())) == [{("1", 1)}] * 2
    assert store.codes == []
    return store


def test_each_path_keeps_its_place_and_a_later_file_has_none(store):
    corrected = sheets()
    corrected[0]["text"] = "Mended"
    places = store.run(
        file("sheets.csv", corrected), file("late.csv", sheets()), file("two.csv", sheets(), iteration=2)
    )
    assert places == [{("1", 1)}, {("1", 0)}, {("1", 2)}]
    assert store.run(file("sheets.csv", sheets()[:4]), file("two.csv", sheets())) == [{("1", 1)}, {("1", 2)}]


@pytest.mark.parametrize("rows", [sheets(text="New"), sheets() + sheets(text="New"), sheets("EDCBA")])
def test_the_next_iteration_saved_over_the_last_waits(store, rows):
    for _ in range(2):
        assert (store.run(file("sheets.csv", rows)), store.codes) == ([{("1", 0)}], ["saved_over"])
    assert store.run(file("sheets.csv", rows, iteration=2)) == [{("1", 2)}]


def test_the_column_wins_a_clash_unless_it_would_overwrite(store):
    assert store.run(file("a.csv", sheets(iteration=2), iteration=3)) == [{("1", 2)}]
    assert store.codes == ["iteration_clash"]
    assert store.run(file("b.csv", sheets(iteration=1), iteration=3)) == [{("1", 0)}]
    assert store.run(file("c.csv", roster(cycle="1"), cycle="2")) == [set()]
    assert store.codes == ["cycle_clash"]


def test_cycles_are_named_once():
    store = Store()
    assert store.run(file("r.csv", roster()), file("s.csv", sheets(cycle="Fall"))) == [{("Fall", 1)}] * 2
    assert store.run(file("t.csv", sheets(iteration=2), cycle="FALL")) == [{("Fall", 2)}]


@pytest.mark.parametrize(("ids", "name"), [("VWXYZ", "Name"), ("ABCDE", "Other")])
def test_a_new_roster_and_its_sheets_never_overwrite_the_cycle(store, ids, name):
    places = store.run(file("sheets.csv", sheets(ids, iteration=1)), file("roster.csv", roster(ids, name)))
    assert (places, store.codes) == ([{("1", 0)}, set()], ["new_roster"])
    places = store.run(file("roster.csv", roster(ids, name), cycle="2"), file("sheets.csv", sheets(ids), cycle="2"))
    assert places == [{("2", 1)}] * 2


def test_sheets_go_to_the_cycle_of_their_people(store):
    store.run(file("second.csv", roster("VWXYZ"), cycle="2"))
    assert store.run(file("sheets.csv", sheets("VWXYZ")), file("a.csv", sheets(iteration=2))) == [
        {("2", 1)},
        {("1", 2)},
    ]
    store.run(file("third.csv", roster("ABCDE", "Other"), cycle="3"))
    assert (store.run(file("b.csv", sheets(iteration=2))), store.codes) == ([{("3", 0)}], ["ambiguous_cycle"])
    assert store.run(file("again.csv", roster("ABCDE", "Other"))) == [{("3", 1)}]


def test_roster_changes_are_dated_and_summarised(store):
    store.run(file("two.csv", sheets(iteration=2)))
    rows = roster("A") + roster("B", last_name="Wed") + roster("C", status="dropped") + roster("D", squad="2")
    store.run(file("roster.csv", rows + roster("EF")))
    assert store.starts == {"A": 1, "B": 1, "C": 2, "D": 3, "E": 1, "F": 2}
    assert store.said == (
        "The roster of cycle 1 has changed. Joined from iteration 2: FName NameF (F). "
        "Left from iteration 2: CName NameC (C). "
        "Moved from iteration 3: DName NameD (D) to Company A Platoon 1 Squad 2. "
        "Renamed: BName NameB to BName Wed (B)."
    )
    store.run(file("roster.csv", rows + roster("EF")))
    assert store.codes == []
    store.run(file("roster.csv", roster("D")))
    assert store.starts == {"D": 3}


def test_a_move_holds_at_once_if_the_old_squad_did_not_rate_the_person(store):
    store.run(file("two.csv", sheets("ABCD", iteration=2)))
    store.run(file("move.csv", roster("E", squad="2")))
    assert store.starts == {"E": 2}


def test_sheets_of_the_same_run_count_as_the_latest(store):
    store.run(file("two.csv", sheets("ABCD", iteration=2)), file("roster.csv", roster("ABCD") + roster("E", squad="2")))
    assert store.starts["E"] == 2


def test_a_late_joiner_is_not_a_new_cycle(store):
    assert store.run(file("joiner.csv", roster("F"))) == [{("1", 1)}]


def test_a_move_names_only_the_levels_that_the_school_has():
    store, one_level = Store(), {"company": "", "platoon": ""}
    store.run(file("roster.csv", roster(**one_level)))
    store.run(file("roster.csv", roster("ABCD", **one_level) + roster("E", squad="2", **one_level)))
    assert store.said.endswith("(E) to Squad 2.")
