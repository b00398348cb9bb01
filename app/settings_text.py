"""The settings in words: the commented file that `init` writes, and the manual's table.

To print the table for docs/settings.md: python -m peerbrief.app.settings_text
"""

import json
import re
import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from ..schemas.rubric import Rubric
from ..schemas.settings import Settings

HEADING = "# peerbrief's settings, at their defaults. To change one, remove the # before its name.\n"


def commented_settings() -> str:
    lines = [HEADING]
    for section, fields in groupby(_fields(), key=lambda entry: entry[0]):
        lines.append(f"[{section}]\n")
        for _, name, field in fields:
            comment = _meaning(field) + (" Unset by default; this is an example." if field.examples else "")
            lines += textwrap.wrap(comment, 118, initial_indent="# ", subsequent_indent="# ")
            lines.append(f"# {name} = {_toml(field.examples[0] if field.examples else field.default)}\n")
    return "\n".join(lines)


def fitted_settings(rubric: Rubric) -> str:
    """Only what differs from the defaults."""
    lines = [
        "# The settings that fit your files. docs/rubric.md and docs/settings.md have all the others.",
        "",
        "[rubric]",
    ]
    for name, field in Rubric.model_fields.items():
        if (value := getattr(rubric, name)) != field.default:
            lines += textwrap.wrap(field.description or "", 118, initial_indent="# ", subsequent_indent="# ")
            if name == "questions":
                lines.append(
                    "# A name is what forms print, and a header is how the survey words it. Labels go worst first."
                )
                lines += ["questions = [", *(f"  {_toml(question)}," for question in value), "]"]
            else:
                lines.append(f"{name} = {_toml(value)}")
    return "\n".join(lines) + "\n"


def with_rubric(settings: str, fitted: str) -> str:
    """Settings that set nothing of the rubric, with the fitted one added."""
    text, count = re.subn(r"(?m)^\[rubric\].*\n?", lambda _: fitted, settings)
    return text if count else f"{settings.rstrip()}\n\n{fitted}"


def with_choices(settings: str, headers: dict[str, str], rubric: Rubric | None) -> str:
    """Settings with more headers mapped, and with any rubric in the place of their own. The rest stays as typed."""
    import tomlkit

    document = tomlkit.parse(settings)
    if headers:
        document.setdefault("input", tomlkit.table()).setdefault("headers", tomlkit.table()).update(headers)
    if rubric and document.get("rubric"):
        del document["rubric"]
    text = tomlkit.dumps(document)
    return (with_rubric(text, fitted_settings(rubric)) if rubric else text).lstrip("\n")


def settings_table() -> str:
    rows = (
        f"| `{section}.{name}` | {'None' if field.examples else f'`{_toml(field.default)}`'} | {_meaning(field)}"
        + (f" For example `{_toml(field.examples[0])}`." if field.examples else "")
        + " |\n"
        for section, name, field in _fields()
    )
    return "".join(["| Setting | Default | Meaning |\n|---|---|---|\n", *rows])


def _fields() -> Iterator[tuple[str, str, FieldInfo]]:
    for section_name, section in Settings():
        for name, field in type(section).model_fields.items():
            yield section_name, name, field


def _meaning(field: FieldInfo) -> str:
    choices = [_toml(choice) for choice in getattr(field.annotation, "__args__", ()) if isinstance(choice, str)]
    return f"{field.description} One of {', '.join(choices)}." if choices else f"{field.description}"


def _toml(value: Any) -> str:
    if isinstance(value, BaseModel):
        return _toml(value.model_dump(exclude_defaults=True))
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, dict):
        return (
            "{ "
            + ", ".join(
                f"{key if key.isidentifier() and key.isascii() else _toml(key)} = {_toml(entry)}"
                for key, entry in value.items()
            )
            + " }"
        )
    return json.dumps(value, ensure_ascii=False)


if __name__ == "__main__":
    print(settings_table(), end="")
