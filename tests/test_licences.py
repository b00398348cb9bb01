"""NOTICE.md accounts for what the wheel ships of others' work, and the wheel declares it."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
NOTICE = (ROOT / "NOTICE.md").read_text(encoding="utf-8")
ROWS = [line.split("|")[1:-1] for line in NOTICE.splitlines() if line.startswith("|")][2:]
PLACES = [place for _, where, *_ in ROWS for place in re.findall(r"`(.+?)`", where)]
TERMS = [link for *_, terms, _ in ROWS for link in re.findall(r"\[(.+?)\]\((.+?)\)", terms)]
# Any other kind of file, such as a font or weights, needs an entry.
WRITTEN_HERE = {".css", ".csv", ".html", ".js", ".md", ".service", ".sql", ".toml", ".txt", ".vtt", ".yaml"}


def found(patterns, folder=ROOT):
    return {path for pattern in patterns for path in folder.glob(pattern) if path.is_file()}


def shipped():
    data = PYPROJECT["tool"]["setuptools"]["package-data"]
    return {path for package, patterns in data.items() for path in found(patterns, ROOT / package.split(".")[1])}


def is_library(path):
    return path.suffix in {".js", ".css"} and (
        ".min" in path.suffixes or re.search(rb"(?i)/\*!|copyright|@license|\(c\) \d{4}", path.read_bytes())
    )


def test_every_shipped_font_library_and_model_has_an_entry():
    borrowed = {path for path in shipped() if path.suffix not in WRITTEN_HERE or is_library(path)}
    assert borrowed and borrowed - found(PLACES) == set()


def test_every_declared_file_exists():
    assert [pattern for pattern in [*PLACES, *PYPROJECT["project"]["license-files"]] if not found([pattern])] == []


def test_the_wheel_declares_the_terms_in_the_notice_and_carries_their_texts():
    project = PYPROJECT["project"]
    assert set(project["license"].split(" AND ")) == {name for name, _ in TERMS}
    assert found(project["license-files"]) == found(["LICENSE", "NOTICE.md", *(text for _, text in TERMS)])
