"""What ops see of a run in Prefect."""

import pytest
from harness import agreeing, roster, wait_until
from peerbrief.deployments.prefect_internals import send_last_events

TALK = "Abara: Bielski, take both radios to supply by Friday.\nBielski: Will do.\n"


@pytest.fixture
def client(office):
    office.prefect_host()
    from prefect import get_client

    with get_client(sync_client=True) as client:
        yield client


def newest_run(client, office, flow="peer-evaluations"):
    from prefect.client.schemas.filters import FlowFilter
    from prefect.client.schemas.sorting import FlowRunSort

    runs = client.read_flow_runs(flow_filter=FlowFilter(name={"any_": [flow]}), sort=FlowRunSort.START_TIME_DESC)
    return next(run for run in runs if run.parameters["workspace"] == str(office.root))


def tasks_of(client, run):
    from prefect.client.schemas.filters import FlowRunFilter

    send_last_events()
    tasks = client.read_task_runs(flow_run_filter=FlowRunFilter(id={"any_": [run.id]}))
    ended = any(task.name.startswith("publish") and task.state.is_final() for task in tasks)
    return {task.id: task for task in tasks} if ended else None


def test_one_connected_graph_in_which_the_task_that_could_not_write_is_the_failed_one(office, client):
    (office.root / "out/1/iteration-1/forms/W_Bielski.pdf").mkdir(parents=True)
    (talk := office.folder / "talk.txt").write_text(TALK)
    sheets = agreeing("ABCD") + agreeing("VWXY")
    sheets[0]["positive_remark_1"] = "Carries the zebrafish tank without complaint."
    files = office.file("roster.csv", roster("ABCD") + roster("VWXY", squad=2)), office.file("sheets.csv", sheets)
    assert office("run", *files, talk).status == 1

    run = newest_run(client, office)
    tasks = wait_until(lambda: tasks_of(client, run))
    assert [task.name for task in tasks.values() if not task.state.is_completed()] == [
        "render: cycle 1, iteration 1, squad A/1/2"
    ]
    before = {id_: {each.id for inputs in task.task_inputs.values() for each in inputs} for id_, task in tasks.items()}
    assert [tasks[id_].name for id_ in tasks if not before[id_]] == ["ingest: new files"]
    assert [tasks[id_].name for id_ in tasks.keys() - set().union(*before.values())] == ["publish: the workspace"]

    where = {"flow_run_id": {"any_": [str(run.id)]}}
    artifacts = client.request("POST", "/artifacts/filter", json={"artifacts": where}).json()
    [artifact] = [each for each in artifacts if each["key"] == "counts"]
    assert '{"what": "sheets used", "count": 24}' in artifact["data"]
    log = [entry["message"] for entry in client.request("POST", "/logs/filter", json={"logs": where}).json()]
    assert "Squads: 2" in log and len(log) < 15 and "zebrafish" not in str([log, artifacts])


def test_the_transcripts_flow_runs_by_itself_and_leaves_the_forms_to_the_next_run(office, client):
    from peerbrief.flows.debriefs import team_transcripts

    office.file("workspace/inbox/roster.csv", roster("ABCD")), office.file("workspace/inbox/s.csv", agreeing("ABCD"))
    (office.root / "inbox/talk.txt").write_text(TALK)
    team_transcripts(str(office.root))
    assert len(list(office.root.glob("private/debriefs/*.pdf"))) == 1 and not office.forms()
    assert office("run").status == 0 and len(office.forms()) == 4
