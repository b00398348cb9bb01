"""Fills the Jinja2 templates. Every value is escaped, so users' text stays text."""

import datetime as dt
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from ..schemas.wording import counted

FOLDER = Path(__file__).parent


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(FOLDER / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"counted": counted, "stress": stress, "weekday": weekday}
    return environment


def weekday(day: str) -> str:
    """Of a day written like 2026-10-16."""
    return f"{dt.date.fromisoformat(day):%a}"


def stress(text: str, phrases: Iterable[str]) -> Markup:
    """The text with these phrases in bold."""
    wanted = "|".join(map(re.escape, sorted(filter(None, phrases), key=len, reverse=True)))
    parts = re.split(rf"(?<!\w)({wanted})(?!\w)", text) if wanted else [text]
    return Markup("").join(Markup("<b>{}</b>").format(part) if at % 2 else part for at, part in enumerate(parts))


@lru_cache(maxsize=4)
def compile_template(source: str) -> Template:
    """A unit's own template, which may extend a shipped one."""
    return _environment().from_string(source)


def fill(name: str, /, **values: Any) -> str:
    return _environment().get_template(name).render(**values)
