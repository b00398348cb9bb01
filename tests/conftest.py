import os

import pytest
from harness import Office, agreeing, own_words, roster, write_rows
from peerbrief.deployments import running
from peerbrief.flows.runtime.workers import limit_threads
from peerbrief.schemas.workspace import Workspace
from staff import copy_of

os.environ.update(DO_NOT_TRACK="1", PREFECT_SERVER_ANALYTICS_ENABLED="false")
limit_threads()


@pytest.fixture(scope="session")
def prefect_host(tmp_path_factory):
    """One real server and worker pool for all tests, started when first asked for, as starting takes seconds."""
    hosting = running.hosting(Workspace.create(tmp_path_factory.mktemp("prefect")))
    started = []

    def host():
        if not started:
            started.append(hosting.__enter__())
        return started[0]

    yield host
    if started:
        hosting.__exit__(None, None, None)


@pytest.fixture(scope="session")
def new_office(prefect_host, tmp_path_factory):
    return lambda: Office(tmp_path_factory.mktemp("office"), prefect_host)


@pytest.fixture
def office(new_office):
    """An empty workspace, with a folder beside it for input files."""
    return new_office()


@pytest.fixture(scope="session")
def signed_squad_once(new_office):
    office = new_office()
    write_rows(office.workspace.inbox / "roster.csv", roster("ABCDEF") + roster("VWXYZ", squad=2))
    write_rows(office.workspace.inbox / "sheets.csv", own_words(agreeing("ABCDEF") + agreeing("VWXYZ")))
    assert office("run").status == 0 and office("sign", "A/1/1", "--name", "Capt Reyes").status == 0
    return office


@pytest.fixture
def signed_squad(signed_squad_once, new_office):
    """A to F, whose forms are signed, and V to Z, whose are drafts. The files are in the inbox."""
    return copy_of(signed_squad_once, new_office)


@pytest.fixture(scope="session")
def sample(new_office):
    """A workspace that has run the sample squad. Tests only read it."""
    office = new_office()
    assert office.run_sample().status == 0
    return office


def pytest_collection_modifyitems(items):
    """Whatever runs the pipeline, or uses a browser or a server, is slow."""
    for item in items:
        if {"prefect_host", "chromium"} & set(item.fixturenames) or item.path.parent.name == "deployments":
            item.add_marker(pytest.mark.slow)
