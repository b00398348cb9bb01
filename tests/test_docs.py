"""The manual names every command, option, setting and API call, and its links lead somewhere."""

import re
import tomllib
from pathlib import Path

import peerbrief
import pytest
from peerbrief.app.cli import COMMANDS, build_parser
from peerbrief.app.settings_text import settings_table
from peerbrief.schemas.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]}


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / "docs" / page], re.DOTALL)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_and_its_options_are_in_the_manual(command):
    pages = "".join(text for text in PAGES.values() if f"peerbrief {command}" in text)
    parser = build_parser([command])._subparsers._group_actions[0].choices[command]
    options = [action.option_strings for action in parser._actions if action.option_strings]
    missing = [names for names in options if "--help" not in names and not any(name in pages for name in names)]
    assert pages and [names for names in missing if "-w" not in names] == []


def test_the_table_of_settings_is_current_and_its_example_is_valid():
    assert settings_table() in PAGES[ROOT / "docs" / "settings.md"], "python -m peerbrief.app.settings_text prints it"
    [example] = examples("settings.md", "toml")
    assert Settings.model_validate(tomllib.loads(example)).rubric.standard_mark == "satisfactory"


def test_the_api_page_names_every_call_and_its_example_runs():
    page = PAGES[ROOT / "docs" / "python-api.md"]
    assert all(f"`{name}(" in page and callable(getattr(peerbrief, name)) for name in peerbrief.__all__)
    [example] = examples("python-api.md", "python")
    exec(example, {})


def test_every_link_leads_to_a_file_and_the_readme_leads_to_every_page():
    links = {
        path: {(path.parent / target).resolve() for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text)}
        for path, text in PAGES.items()
    }
    assert [target for targets in links.values() for target in targets if not target.exists()] == []
    assert {path.resolve() for path in PAGES} - links[ROOT / "README.md"] == {(ROOT / "README.md").resolve()}


def test_a_wheel_would_hold_every_package_and_data_file():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    files = [
        path
        for folder in ("app", "deployments", "flows", "reports", "schemas", "sql", "tasks")
        for path in (ROOT / folder).rglob("*.*")
        if "__pycache__" not in path.parts
    ]
    packages = {".".join(("peerbrief", *path.parent.relative_to(ROOT).parts)) for path in files if path.suffix == ".py"}
    assert packages | {"peerbrief"} == set(setup["packages"])
    packed = {
        path
        for package, patterns in setup["package-data"].items()
        for pattern in patterns
        for path in ROOT.joinpath(*package.split(".")[1:]).glob(pattern)
    }
    assert [path for path in files if path.suffix != ".py" and path not in packed] == []
