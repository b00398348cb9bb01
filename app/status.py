"""Where a workspace stands, as data and in words. Neither holds a remark, or ties a rater to a rank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ..flows.inputs.inbox import list_input_files
from ..flows.inputs.words import workspace_words
from ..flows.request import Request
from ..flows.runtime.freshness import LastRun
from ..flows.runtime.outputs import Outputs
from ..schemas.concerns import is_risk_to_life
from ..schemas.errors import StoreError
from ..schemas.school_words import Words
from ..schemas.typed_commands import command_line, quoted, shown
from ..schemas.wording import counted
from ..schemas.workspace import GRADEBOOK, Workspace, iteration_folder
from ..sql.signed_files import refuse_unknown_signed
from ..sql.store import open_store
from ..tasks.render.staff_lists import (
    FORMLESS,
    CycleWords,
    missing_line,
    person_line,
    small_squad_advice,
    worded_problem_line,
)
from .transcript_status import read_transcript_status, transcript_lines

Status = dict[str, Any]
PRIVATE = ("detail", "sheets")  # Of a problem.
LISTS = {
    "iterations": "iteration_status",
    "failures": "failures",
    "problems": "problems",
    "missing": "missing_raters",
    "without_form": "formless_candidates",
}


def read_status(workspace: Workspace) -> Status:
    """With a store that cannot be used, it has the failure and little else."""
    last = LastRun.load(workspace)
    try:
        status = _read_store(workspace)
        status["up_to_date"] = last.has_published_all(workspace)
    except StoreError as error:
        status: Status = {name: [] for name in (*LISTS, "transcripts")} | dict.fromkeys(
            ("files", "concerns", "risk_to_life", "worth_a_look", "unread"), 0
        )
        status |= {"up_to_date": False, "store_unusable": True}
        last.failure = str(error)
    if last.failure:
        status["failures"] = [{"stage": "run", "subject": "the workspace", "cause": last.failure}]
    problems = [problem for problem in status["problems"] if not problem["acknowledged"]]
    return status | {
        "acknowledged": len(status["problems"]) - len(problems),
        "problems": [{name: value for name, value in problem.items() if name not in PRIVATE} for problem in problems],
        "new_files": [
            input_file.name for input_file in list_input_files(workspace, Request()) if not last.has_read(input_file)
        ],
        "last_success": last.last_success,
        "notify_failure": last.notify_failure,
    }


def _read_store(workspace: Workspace) -> Status:
    with open_store(workspace) as store:
        refuse_unknown_signed(store)
        outputs, concerns = Outputs(workspace), store.rows("concerns")
        levels = Counter(row["level"] for row in concerns)
        status: Status = {name: store.rows(query) for name, query in LISTS.items()}
        status |= {"files": len(store.table_rows("files")), "concerns": levels["concern"], "unread": levels["unread"]}
        status |= {"risk_to_life": sum(map(is_risk_to_life, concerns)), "worth_a_look": levels["doubtful"]}
        status |= {"transcripts": read_transcript_status(store, outputs), "store_unusable": False}
    for iteration in status["iterations"]:
        paths = iteration["forms"]
        iteration |= {"forms": sum(outputs.intact(path) is not None for path in paths), "forms_due": len(paths)}
    return status


def provisional_line(workspace: Workspace, cycle: str, iteration: int, units: list[str], words: Words) -> str:
    close = command_line(workspace, f"close {quoted(units[0])} --cycle {quoted(cycle)} --iteration {iteration}")
    return (
        f"Provisional, so the warehouse and the dashboard have no counts or text: {words.squads(units)}. "
        f"To go on without the missing sheets, close each and run: {close}"
    )


def describe_status(status: Status, workspace: Workspace, most: int | None = None) -> str:
    """`most` limits each list."""
    words = workspace_words(workspace)

    def section(title: str, entries: Iterable[str], advice: str = "") -> list[str]:
        lines = list(entries)
        if most is not None and len(lines) > most + 1:
            lines[most:] = [f"... and {len(lines) - most:,} more: {command_line(workspace, 'status')}"]
        return ["", f"{title}:", *(f"  {line}" for line in [*lines, advice] if line)] if lines else []

    def problems(severity: str) -> list[str]:
        return [
            f"[{row['problem_id']}] {worded_problem_line(row, words)}"
            for row in status["problems"]
            if row["severity"] == severity
        ]

    def placed(row: dict[str, Any]) -> str:
        return f"Cycle {row['cycle']}, iteration {row['iteration']}: " if len(status["iterations"]) > 1 else ""

    lines = [line for row in status["iterations"] for line in _iteration_lines(row, workspace, words[row["cycle"]])]
    lines += transcript_lines(status["transcripts"], workspace)
    if status["concerns"]:
        urgent = f"RISK TO LIFE in {status['risk_to_life']} of " * bool(status["risk_to_life"])
        count = counted(status["concerns"], "concern")
        lines += ["", f"{urgent}{count} for a person to read now: {shown(workspace.concerns)}"]
    if status["worth_a_look"]:
        lines += ["", f"Worth a look: {counted(status['worth_a_look'], 'remark')}, in {shown(workspace.concerns)}"]
    if status["unread"]:
        unread = counted(status["unread"], "remark")
        lines += [
            "",
            f"Unread and held back, as screening reads only English: {unread}, in {shown(workspace.concerns)}",
        ]
    lines += section(
        "Failed",
        (
            f"{'; '.join(f'{stage} of {subject}' for stage, subject in tasks)}: {cause}"
            for cause, tasks in failures_by_cause(status["failures"], words).items()
        ),
        f"Mend the cause, then: {command_line(workspace, 'retry')}",
    )
    lines += section(
        "Set aside",
        problems("set_aside"),
        f"Details are in {shown(workspace.problems)}. For one that cannot be mended: "
        + command_line(workspace, "acknowledge ID --reason TEXT"),
    )
    lines += section(
        "Missing or incomplete sheets", (placed(row) + missing_line(row, words) for row in status["missing"])
    )
    lines += section(
        FORMLESS,
        (placed(row) + person_line(row, words) for row in status["without_form"]),
        small_squad_advice(status["without_form"], words),
    )
    lines += section("Notices", [*problems("notice"), *filter(None, [status["notify_failure"]])])
    lines += section("Not taken in yet", status["new_files"], f"Next: {command_line(workspace, 'run')}")
    if not (status["up_to_date"] or status["failures"] or status["new_files"]):
        lines += ["", f"Some outputs are not up to date. Next: {command_line(workspace, 'run')}"]
    return "\n".join(lines).strip("\n")


def failures_by_cause(failures: list[dict[str, str]], words: CycleWords) -> dict[str, list[tuple[str, str]]]:
    """The stage and subject of each task, so that a cause which several share is given once."""
    tasks: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
    for failure in failures:
        subject = failure["subject"]
        if squad := re.fullmatch(r"cycle (.*?), iteration (\d+), squad (.*)", subject):
            subject = words[squad[1]].place(squad[1], int(squad[2]), [squad[3]])
        tasks[failure["cause"]].append((failure["stage"], subject))
    return tasks


def _iteration_lines(row: dict[str, Any], workspace: Workspace, words: Words) -> list[str]:
    title = f"Cycle {row['cycle']}, iteration {row['iteration']}"
    if not row["read"]:
        return [f"{title}: {row['candidates']:,} {words('candidates')} on the roster, and no sheets yet."]
    folder = workspace.out / iteration_folder(row["cycle"], row["iteration"])
    lines = [
        f"{title}: {row['forms']:,} of {row['forms_due']:,} forms in {shown(folder)}",
        f"  {row['submitted']:,} of {row['candidates']:,} raters are done. {row['read']:,} rows read: "
        f"{row['used']:,} used, {row['set_aside']:,} set aside, {row['superseded']:,} superseded.",
    ]
    if (folder / GRADEBOOK).exists():
        lines.append(f"  Scores and contribution factors, for a gradebook: {shown(folder / GRADEBOOK)}")
    if row["signed"]:
        to_amend = f", of which {row['to_amend']:,} to amend: the draft has changed" * bool(row["to_amend"])
        lines.append(f"  {row['signed']:,} signed{to_amend}.")
    if row["provisional"]:
        lines.append(f"  {provisional_line(workspace, row['cycle'], row['iteration'], row['provisional'], words)}")
    if row["waiting"]:
        lines.append(f"  Waiting for sheets, or for `peerbrief close`: {words.squads(row['waiting'])}")
    if row["unfinished"]:
        lines.append(f"  Not finished: {words.squads(row['unfinished'])}")
    return lines
