"""The warehouse, built from stores that are filled directly."""

import random
import re
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import duckdb
import polars as pl
import pytest
from peerbrief.schemas import results, sheets
from peerbrief.schemas.errors import RunError
from peerbrief.schemas.progress import Iterations
from peerbrief.schemas.rubric import Rubric
from peerbrief.schemas.warehouse import OF_ITERATION, TABLES, VIEWS
from peerbrief.schemas.workspace import Workspace, utc_now
from peerbrief.sql.store import open_store
from peerbrief.sql.warehouse import publish_warehouse, query_warehouse
from peerbrief.sql.warehouse_build import LIMITS
from peerbrief.sql.warehouse_dictionary import data_dictionary, describe
from peerbrief.tasks.extract.numbers import squad_numbers
from scipy.stats import f_oneway, spearmanr

DOCS = Path(__file__).parents[2] / "docs"


def add_squad(store, ids, *, squad="1", iteration=1, orders=None, marks=None, remarks=None, left="", rubric=None):
    """By default the squad agrees on the order of `ids`. A remark is rater, candidate, trait, text and changes."""
    unit, pairs = {"company": "A", "platoon": "1", "squad": squad}, [(a, b) for a in ids for b in ids if a != b]
    orders = {rater: [id for id in ids if id != rater] for rater in ids} if orders is None else orders
    remarks = [(*pair, "tact", "Is blunt.", {}) for pair in pairs] if remarks is None else remarks
    tables = {
        "members": sheets.Members.of(
            unit | {"candidate_id": id, "last_name": id, "first_name": "", "active": id in ids} for id in [*ids, *left]
        ),
        "rankings": sheets.Rankings.of(
            unit | {"rater_id": rater, "candidate_id": id, "rank": rank}
            for rater, order in orders.items()
            for rank, id in enumerate(order, 1)
        ),
        "marks": sheets.Marks.of(
            unit | {"rater_id": rater, "candidate_id": id, "mark": mark} for (rater, id), mark in (marks or {}).items()
        ),
        "screened_remarks": sheets.ScreenedRemarks.of(
            unit
            | {"rater_id": rater, "candidate_id": id, "side": "negative", "slot": slot, "trait": trait, "text": text}
            | {"printed": text, "source": "", "remark_id": "", "kind": "ordinary", "wrong_side": False}
            | changes
            | ({"printed": ""} if "kind" in changes else {})
            for slot, (rater, id, trait, text, changes) in enumerate(remarks)
        ),
    }
    tables |= squad_numbers(
        tables | {"remarks": tables["screened_remarks"], "scores": sheets.Scores.of(), "own_marks": sheets.Marks.of()},
        rubric or Rubric(),
    )
    store.delete("iterations", iteration=iteration)
    for name, frame in (tables | {"iterations": Iterations.of([{"key": "done", "waiting": False}])}).items():
        store.append(name, frame, cycle="1", iteration=iteration)


def ask(workspace, query):
    return query_warehouse(workspace, query)[1]


def published(workspace, query, *squads):
    with open_store(workspace) as store:
        for squad in squads:
            add_squad(store, **squad)
    publish_warehouse(workspace)
    return ask(workspace, query)


def contents(workspace):
    with duckdb.connect(workspace.warehouse, read_only=True) as connection:
        return {name: connection.execute(f"FROM {name}").fetchall() for name in OF_ITERATION}


def fill_cycle(workspace):
    """E and F leave, A moves to squad 2, C passes B, and K arrives in front. Then squad 2 has no ranks for a time."""
    with open_store(workspace) as store:
        add_squad(store, "ABCDXEF")
        add_squad(store, "GHIJ", squad="2")
        add_squad(store, "KCBDX", iteration=2, left="EF")
        add_squad(store, "GHAIJ", squad="2", iteration=2)
        add_squad(store, "KCBDX", iteration=3, left="EF")
        add_squad(store, "GHAIJ", squad="2", iteration=3, orders={})
        add_squad(store, "KCBDX", iteration=4, left="EF")
        add_squad(store, "HGAI", squad="2", iteration=4, left="J")
        weights = {"model": "correlation", "target": "rank", "ngram": "blunt", "phrase": "blunt", "weight": 0.4}
        store.append(
            "predictive_ngrams", results.PredictiveNgrams.of([weights | {"raters": 3}]), cycle="1", iteration=1
        )
        score = {"candidate_id": "B", "question": "effort", "position": 1, "peers_mean": 4, "raters": 3, "low": 1}
        for iteration in (1, 2):
            scores = results.QuestionScores.of([score | {"high": 5, "best": "high"}])
            store.append("question_scores", scores, cycle="1", iteration=iteration)
        unit = {"cycle": "1", "iteration": 1, "company": "A", "platoon": "1", "squad": "1"}
        store.add_row("squads", **unit, candidates=7, submitted=7, closed=False, state="published")
        run = {"run_id": "r", "started_at": utc_now(), "seconds": 1.0, "outcome": "failed"}
        store.add_row("runs", **run, scheduled=False)
        for subject in ("inbox/Abara.csv", "cycle 1, iteration 1, squad A/1/1"):
            store.add_row("task_runs", **run, stage="ingest", subject=subject, attempts=1, cause="Abara.csv is locked")
    publish_warehouse(workspace)
    return workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path / "it's here")


@pytest.fixture
def any_size(monkeypatch):
    """Worked examples are smaller than a squad whose agreement is published."""
    monkeypatch.setitem(LIMITS, "fewest_rankings", 3)


@pytest.fixture(scope="module")
def cycle(tmp_path_factory):
    return fill_cycle(Workspace.create(tmp_path_factory.mktemp("cycle")))


def test_columns_types_comments_and_keys_are_those_of_the_models(cycle):
    relations = "SELECT table_name, comment FROM duckdb_tables UNION ALL SELECT view_name, comment FROM duckdb_views"
    assert dict(ask(cycle, relations)) == {name: describe(model).comment for name, model in (TABLES | VIEWS).items()}
    with duckdb.connect(cycle.warehouse, read_only=True) as connection:
        for name, model in (TABLES | VIEWS).items():
            about = describe(model)
            columns = "SELECT column_name, data_type, comment FROM duckdb_columns WHERE table_name = ?"
            assert connection.execute(columns, [name]).fetchall() == [
                (column.name, column.type, column.description) for column in about.columns
            ]
            assert about.grain and all(column.description for column in about.columns), name
            model.check(pl.DataFrame(connection.sql(f"FROM {name}")))


def test_the_data_dictionary_is_current():
    remedy = "Run: python -m peerbrief.sql.warehouse_dictionary docs/data-dictionary.md"
    assert (DOCS / "data-dictionary.md").read_text(encoding="utf-8") == data_dictionary(), remedy


def test_the_manual_s_ten_questions_have_answers(cycle):
    questions = re.findall(r"```sql\n(.*?)```", (DOCS / "analysts.md").read_text(encoding="utf-8"), re.DOTALL)
    answers = [ask(cycle, question) for question in questions]
    assert len(answers) == 10 and all(answers)
    assert [row[3] for row in answers[0]] == ["K", "H"]
    assert [row[2] for row in answers[2]] == ["C", "H"]


def test_views_work_under_any_alias_beside_an_analyst_s_own_tables(cycle):
    with duckdb.connect() as connection:
        connection.execute("CREATE TABLE results AS SELECT 1; CREATE TABLE ranks_by_squad AS SELECT 1")
        connection.execute(f"""ATTACH '{cycle.warehouse}' AS "my copy" (READ_ONLY)""")
        for name in VIEWS:
            assert connection.execute(f'FROM "my copy".{name}').fetchall() == ask(cycle, f"FROM {name}") != []


def test_units_order_their_candidates_by_rank_over_size(cycle):
    for unit in ("platoon", "company"):
        rows = ask(cycle, f"SELECT candidate_id, {unit}_rank, {unit}_ranked FROM ranks_by_{unit} WHERE iteration = 1")
        assert rows == list(zip("AGBCHDXIEFJ", [*range(1, 11), 10], [11] * 11, strict=True))
    summary = "SELECT squad, iterations, latest_iteration, mean_relative_rank FROM ranks_by_candidate"
    assert ask(cycle, f"{summary} WHERE candidate_id = 'A'") == [
        ("2", 3, 4, pytest.approx((1 / 7 + 3 / 5 + 3 / 4) / 3))
    ]


def test_a_unit_s_trait_share_counts_squads_that_never_name_it(workspace):
    named = [(rater, "A", "bearing", "Slouches.", {}) for rater in "BCD"]
    query = "SELECT trait, position, candidates, on_forms, sheets, share FROM traits_by_{}"
    expected = [("tact", 1, 4, 4, 12, 0.5), ("bearing", 2, 1, 1, 3, 0.125)]
    squads = {"ids": "ABCD", "remarks": named}, {"ids": "EFGH", "squad": "2"}
    assert published(workspace, query.format("platoon"), *squads) == expected == ask(workspace, query.format("company"))
    assert ask(workspace, query.format("squad")) == [("bearing", 1, 1, 1, 3, 0.25), ("tact", 1, 4, 4, 12, 1.0)]


def test_leavers_arrivals_and_transfers_move_nobody_else(cycle):
    gains = dict(ask(cycle, "SELECT candidate_id, places_gained FROM rank_changes WHERE iteration = 2"))
    assert gains == dict.fromkeys("DXGHIJ", 0) | {"A": None, "B": -1, "C": 1}
    moved = "SELECT candidate_id, previous_peer_rank, previous_peers, peer_rank, peers, relative_gain FROM rank_changes"
    assert ask(cycle, f"{moved} WHERE transferred") == [("A", 1, 5, 3, 5, pytest.approx(-0.4))]


def test_change_reaches_back_over_an_iteration_without_ranks(cycle):
    query = (
        "SELECT candidate_id, previous_iteration, places_gained FROM rank_changes WHERE iteration = 4 AND squad = '2'"
    )
    assert ask(cycle, query) == [("A", 2, 0), ("G", 2, -1), ("H", 2, 1), ("I", 2, 0)]


def test_trait_changes_show_a_trait_that_came_and_one_that_went(workspace):
    later = {"ids": "ABCD", "iteration": 2, "remarks": [(rater, "A", "bearing", "Slouches.", {}) for rater in "BCD"]}
    query = "SELECT trait, previous_share, share FROM trait_changes WHERE candidate_id = 'A'"
    assert published(workspace, query, {"ids": "ABCD"}, later) == [("bearing", None, 1.0), ("tact", 1.0, None)]


def test_each_departure_is_listed_once_with_the_last_result(cycle):
    query = "SELECT candidate_id, iteration, last_iteration, last_rank, last_squad_size FROM departures"
    assert ask(cycle, query) == [("E", 2, 1, 6, 7), ("F", 2, 1, 7, 7), ("J", 4, 3, None, 5)]


def test_kendalls_w_is_that_of_proofwiki_s_worked_example(workspace, any_size):
    orders = {"A": "XZY", "B": "XYZ", "C": "ZXY", "D": "YZX"}
    assert published(workspace, "SELECT kendalls_w FROM agreement", {"ids": "XYZ", "orders": orders}) == [(1 / 16,)]


def test_icc_is_that_of_shrout_and_fleiss_s_worked_example(workspace):
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    marks = {(f"J{n}", id): str(mark) for id, row in zip("ABCDEF", table, strict=True) for n, mark in enumerate(row)}
    squad = {"ids": "ABCDEF", "marks": marks, "rubric": Rubric(marks=tuple(map(str, range(10, 0, -1))))}
    assert published(workspace, "SELECT icc, icc_mean FROM agreement", squad) == [
        pytest.approx((0.166, 0.443), abs=5e-4)
    ]


def test_agreement_on_incomplete_sheets_matches_scipy(workspace, any_size):
    chance, squads, expected = random.Random(5), [], []
    for number in range(4):
        ids = [f"{number}-{n}" for n in range(7 + number)]
        seen = {
            rater: chance.sample([id for id in ids if id != rater], len(ids) - chance.randint(1, 2)) for rater in ids
        }
        orders = {rater: sorted(own, key=lambda id: ids.index(id) + chance.gauss(0, 3)) for rater, own in seen.items()}
        levels = {(rater, id): chance.randrange(3) for rater in ids for id in seen[rater]}
        marks = {pair: Rubric().marks[level] for pair, level in levels.items()}
        squads.append({"ids": ids, "squad": str(number), "orders": orders, "marks": marks})
        pairs = [[(a.index(id), b.index(id)) for id in a if id in b] for a, b in combinations(orders.values(), 2)]
        rho = sum(spearmanr(pair).statistic * (len(pair) - 1) for pair in pairs) / sum(len(pair) - 1 for pair in pairs)
        groups = [[level for (_, rated), level in levels.items() if rated == id] for id in ids]
        k, f = len(levels) / len(ids), f_oneway(*groups).statistic
        k0 = (len(levels) - sum(len(group) ** 2 for group in groups) / len(levels)) / (len(ids) - 1)
        expected.append(pytest.approx(((1 + (k - 1) * rho) / k, (f - 1) / (f + k0 - 1), 1 - 1 / f), abs=1e-4))
    assert published(workspace, "SELECT kendalls_w, icc, icc_mean FROM agreement", *squads) == expected


def test_agreement_does_not_show_that_a_squad_is_unanimous_and_is_null_without_enough_to_go_on(workspace, any_size):
    same = {(a, b): "within" for a in "ABCD" for b in "ABCD" if a != b}
    two = {"orders": {"E": "FGH", "F": "EGH"}, "marks": {(a, b): "above" for a in "EF" for b in "GH"}}
    squads = {"ids": "ABCD", "marks": same}, {"ids": "EFGH", "squad": "2", **two}
    assert published(workspace, "SELECT kendalls_w, icc FROM agreement", *squads) == [(0.9667, None), (None, None)]


def test_only_remarks_that_hide_among_others_are_published(workspace):
    remarks = [
        *((rater, "A", "tact", f"Shown {n}.", {}) for n, rater in enumerate("DCB")),
        ("E", "A", "tact", "Held back.", {"kind": "reveals_writer"}),
        ("E", "A", "tact", "Wrong side.", {"wrong_side": True}),
        ("B", "A", "bearing", "A lone trait.", {}),
        *((rater, "B", "tact", "Two writers.", {}) for rater in "CD"),
        *((rater, "C", "tact", "Two are left.", {"kind": "abusive"} if rater == "A" else {}) for rater in "ABD"),
        *((rater, "Z", "tact", "No result.", {}) for rater in "ABC"),
    ]
    rows = published(workspace, "SELECT text FROM remarks", {"ids": "ABCDE", "remarks": remarks})
    assert rows == [("Shown 0.",), ("Shown 1.",), ("Shown 2.",)]


def test_no_column_or_task_names_a_rater_or_a_file(cycle):
    columns = {name for (name,) in ask(cycle, "SELECT column_name FROM duckdb_columns")}
    assert not columns & {
        "rater",
        "rater_id",
        "remark_id",
        "remark_ids",
        "covers",
        "source",
        "slot",
        "file_id",
        "cause",
    }
    assert ask(cycle, "SELECT subject FROM task_runs") == [("cycle 1, iteration 1, squad A/1/1",), ("files",)]


def test_cached_iterations_are_reused_until_they_change_or_are_damaged(workspace):
    clean = contents(fill_cycle(workspace))
    [entry] = workspace.cache.iterdir()
    made = entry.stat().st_mtime_ns
    publish_warehouse(workspace)
    assert contents(workspace) == clean and entry.stat().st_mtime_ns == made
    entry.write_bytes(entry.read_bytes()[:20_000])
    publish_warehouse(workspace)
    assert contents(workspace) == clean
    with open_store(workspace) as store:
        store.connection.execute("UPDATE iterations SET key = 'corrected' WHERE iteration = 2")
        store.connection.execute("UPDATE screened_remarks SET printed = 'Is curt.' WHERE iteration = 2")
    assert published(workspace, "SELECT DISTINCT text FROM remarks WHERE iteration = 2") == [("Is curt.",)]
    assert len(list(workspace.cache.iterdir())) == 1
    cached = contents(workspace)
    with open_store(workspace) as store:
        store.connection.execute("UPDATE iterations SET key = NULL")
    publish_warehouse(workspace)
    assert contents(workspace) == cached


def test_a_write_that_fails_names_the_warehouse_and_keeps_the_old_one(workspace):
    resource = pytest.importorskip("resource")
    before = published(workspace, "FROM results", {"ids": "ABCD"})
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    for size in (1_000, 50_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
        try:
            with pytest.raises(RunError, match="^Cannot write warehouse.duckdb: File too large. Free some disk space"):
                publish_warehouse(workspace)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert ask(workspace, "FROM results") == before and not list(workspace.scratch.iterdir())


def test_a_query_loads_neither_polars_nor_pandera(cycle):
    command = [sys.executable, "-P", "-X", "importtime", "-m", "peerbrief", "sql", "FROM departures", "-w", cycle.root]
    imports = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stderr
    assert "duckdb" in imports and not re.search(r"\| +(polars|pandera)", imports)
