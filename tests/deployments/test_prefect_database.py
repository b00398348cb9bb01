"""The empty database in the user's cache folder."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest
from filelock import FileLock
from peerbrief.deployments.prefect_database import Database, cache_empty_database, cached_database, prepare_database

PREFECT = version("prefect")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """What two installs at once leave in the cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        command = [sys.executable, "-P", "-m", "peerbrief.deployments.prefect_database"]
        assert [process.wait(timeout=300) for process in [subprocess.Popen(command) for _ in range(2)]] == [0, 0]
        return cached_database(PREFECT)


@pytest.fixture
def cached(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    cached_database(PREFECT).parent.mkdir(parents=True)
    return shutil.copyfile(installed, cached_database(PREFECT))


def test_a_new_workspace_gets_a_migrated_database_with_no_history_or_key(cached, tmp_path):
    assert prepare_database(tmp_path, PREFECT) is Database.CURRENT
    with closing(sqlite3.connect(tmp_path / "prefect.db")) as database:
        for table in ("flow_run", "deployment", "events", "configuration WHERE key = 'ENCRYPTION_KEY'"):
            assert database.execute(f"SELECT * FROM {table}").fetchall() == []


def test_any_other_prefect_migrates_for_itself(cached, tmp_path):
    assert prepare_database(tmp_path, "0.1") is Database.ABSENT and not (tmp_path / "prefect.db").exists()
    (tmp_path / "version").write_text("0.1")
    assert [prepare_database(tmp_path, prefect) for prefect in ("0.1", "0.2")] == [Database.CURRENT, Database.OUTDATED]


@pytest.mark.parametrize("bytes_left", [0, 50, 100_000])
def test_a_damaged_copy_is_replaced_despite_a_killed_writer_s_draft(cached, installed, tmp_path, bytes_left):
    cached.write_bytes(cached.read_bytes()[:bytes_left])
    cached.with_suffix(".draft").write_text("half")
    assert prepare_database(tmp_path, PREFECT) is Database.ABSENT and not list(tmp_path.glob("prefect.db*"))
    shutil.copyfile(installed, tmp_path / "prefect.db")
    cache_empty_database(tmp_path, PREFECT)
    assert prepare_database(tmp_path, PREFECT) is Database.CURRENT and not cached.with_suffix(".draft").exists()


def test_a_cache_that_is_busy_or_cannot_be_written_is_done_without(cached, tmp_path):
    cached.rename(tmp_path / "prefect.db")
    with FileLock(cached.with_suffix(".lock")):
        cache_empty_database(tmp_path, PREFECT)
    assert not cached.exists()
    shutil.rmtree(cached.parent)
    cached.parent.write_text("A file is in the folder's place.")
    cache_empty_database(tmp_path, PREFECT)
    assert prepare_database(tmp_path, PREFECT) is Database.ABSENT
