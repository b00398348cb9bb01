"""`rubric`."""

import argparse

from ...flows.inputs.rubrics import cycle_rubric, keep_rubric, kept_rubrics
from ...schemas.errors import InputError
from ...schemas.questions import Question
from ...schemas.rubric import Rubric
from ...schemas.settings import load_settings
from ...schemas.typed_commands import command_line, shown
from ...schemas.workspace import Workspace
from ...sql.store import open_store
from ..cli import DONE


def rubric_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--adopt", metavar="CYCLE", help="put this cycle under the settings' rubric")


def rubric(options: argparse.Namespace) -> int:
    workspace = Workspace.existing(options.workspace)
    current = load_settings(workspace.settings).rubric
    with open_store(workspace) as store:
        cycles = sorted(kept_rubrics(store))
        if options.adopt is not None:
            if options.adopt not in cycles:
                raise InputError(f"There is no such cycle. The workspace has: {', '.join(cycles) or 'none'}.")
            keep_rubric(store, options.adopt, current)
            workspace.mark_changed()
            print(f"Cycle {options.adopt} now follows the settings. Next: {command_line(workspace, 'run')}")
            return DONE
        rubrics = {cycle: cycle_rubric(store, current, cycle) for cycle in cycles}
    print(f"{shown(workspace.settings)} asks for:", *describe_rubric(current), sep="\n  ")
    for cycle, own in rubrics.items():
        print(
            *(
                [f"Cycle {cycle} follows it."]
                if own == current
                else [f"Cycle {cycle} keeps its own:", *describe_rubric(own)]
            ),
            sep="\n  ",
        )
    return DONE


def describe_rubric(rubric: Rubric) -> list[str]:
    return [*(_describe(question, rubric) for question in rubric.questions), *["Self-ratings"] * rubric.self_ratings]


def _describe(question: Question, rubric: Rubric) -> str:
    scale = ", ".join(question.labels) or f"{question.low} to {question.high}, {question.best} is best"
    return {
        "ranking": "A ranking",
        "mark": f"A mark: {', '.join(rubric.marks)}",
        "traits": f"{rubric.traits_per_side} traits a side, with remarks: {', '.join(rubric.traits)}",
        "scale": f"{question.name}: a scale of {scale}",
        "text": f"{question.name}: free text" + (f", {question.side}" if question.side else ""),
    }[question.kind]
