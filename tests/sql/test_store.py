import json
import zipfile

import duckdb
import pytest
from harness import SAMPLE
from peerbrief.schemas import store as tables
from peerbrief.schemas.errors import InputError
from peerbrief.schemas.record import RECORD
from peerbrief.schemas.results import PredictiveNgrams
from peerbrief.schemas.table import TableError
from peerbrief.schemas.transcripts import TRANSCRIPT_RECORD
from peerbrief.schemas.workspace import Workspace, utc_now
from peerbrief.sql.store import FORMAT_VERSION, open_store
from staff import Staff, form_of


@pytest.fixture
def workspace(tmp_path):
    return Workspace.create(tmp_path)


def test_the_migrations_make_the_tables_that_the_schemas_describe(workspace):
    with open_store(workspace) as store:
        names = {name for (name,) in store.connection.execute("SHOW TABLES").fetchall()}
        models = tables.TABLES
        assert names == {*models, "format"}
        for name, model in models.items():
            place = [] if name in tables.OF_WORKSPACE else ["cycle", "iteration"]
            assert dict(store.table(name).drop(place).schema) == model.column_types(), name
            assert model.__doc__ and all(column.description for column in model.to_schema().columns.values())


def test_a_failed_change_leaves_nothing(workspace):
    with pytest.raises(ZeroDivisionError), open_store(workspace) as store:
        store.add_row("acknowledgements", problem_id="a", reason="b", made_at=utc_now())
        raise ZeroDivisionError
    with open_store(workspace) as store:
        assert store.table_rows("acknowledgements") == []


def test_a_newer_store_is_refused_and_left_alone(workspace):
    with open_store(workspace):
        pass
    with duckdb.connect(workspace.store) as connection:
        connection.execute("UPDATE format SET version = version + 1").fetchall()
    with pytest.raises(InputError, match=f"format {FORMAT_VERSION + 1}.*Upgrade"), open_store(workspace):
        pass


def test_no_row_is_stored_that_breaks_its_model(workspace):
    remark = {"company": "A", "platoon": "1", "squad": "1", "rater_id": "A", "candidate_id": "B", "side": "negative"}
    remark |= {"slot": 1, "trait": "tact", "text": "zebrafish", "source": "", "remark_id": "1", "wrong_side": False}
    here = {"cycle": "1", "iteration": 1}
    with open_store(workspace) as store:
        store.add_row("screened_remarks", **here, **remark, kind="abusive", printed="")
        with pytest.raises(TableError, match="ScreenedRemarks") as refusal:
            store.add_row("screened_remarks", **here, **remark, kind="abusive", printed="zebrafish")
        assert "zebrafish" not in str(refusal.value) and len(store.table_rows("screened_remarks")) == 1
        with pytest.raises(TableError):
            rare = {"model": "correlation", "target": "rank", "ngram": "a", "phrase": "a", "weight": 1.0, "raters": 2}
            store.append("predictive_ngrams", PredictiveNgrams.of([rare]), **here)


@pytest.mark.parametrize("way", ["in place", "restored"])
def test_a_workspace_of_format_3_opens_whole(office, way):
    """Made by f0a7798: edits, a correction, six signed versions, receipts, three concerns and a transcript."""
    backup = SAMPLE.parent / "workspace-format-3.zip"
    zipfile.ZipFile(backup).extractall(office.folder / "old")
    record = [*RECORD, *TRANSCRIPT_RECORD, "action_changes", "edits", "signatures", "receipts", "concern_actions"]
    with duckdb.connect(office.folder / "old/private/store.duckdb", read_only=True) as old:
        assert old.execute("FROM format").fetchall() == [(3,)]
        listed = "SELECT table_name, string_agg(format('\"{}\"', column_name)) FROM duckdb_columns() GROUP BY ALL"
        queries = [f"SELECT {names} FROM {name}" for name, names in old.execute(listed).fetchall() if name in record]
        before = [old.execute(query).fetchall() for query in queries]
        assert len(queries) == len({*record} - {"scale_rows", "fixes"})
        concerns = old.execute("SELECT concern_id, text FROM concerns ORDER BY ALL").fetchall()
    signed = {id: next(office.folder.glob(f"old/out/**/{id}_*.pdf")).read_bytes() for id in "ABCDE"}
    if way == "restored":
        assert office("restore", backup).status == 0
    else:
        (office.folder / "old").rename(office.root)
    assert "Lead the next hike." in Staff(office).read("A")

    assert office("run").status == 0 and "checked: 6" in office("verify").text
    with open_store(office.workspace) as store:
        assert store.table_rows("format") == [{"version": FORMAT_VERSION}]
        assert [store.connection.execute(query).fetchall() for query in queries] == before
        raised = store.table("concerns").filter(level="concern")
        assert raised.select("concern_id", "text").sort("concern_id").rows() == concerns
    status = json.loads(office("status", "--json").text)
    assert (status["iterations"][0]["signed"], status["iterations"][0]["to_amend"], status["concerns"]) == (5, 0, 2)
    assert {id: office.forms()[id].read_bytes() for id in "ABCDE"} == signed
    assert not any(form_of(office, id).to_sign for id in "ABCDE") and "Not signed yet." in office.form_text("Z")
    assert office.query("SELECT band, rank_low FROM results WHERE candidate_id = 'D'") == [("below", None)]
    assert office.query("SELECT count(*) FROM action_items WHERE status = 'closed'") == [(1,)]
    assert "zeppelin" not in office.published_text()
