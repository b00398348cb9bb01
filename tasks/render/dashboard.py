"""One iteration's dashboard: a page with its data, style and scripts inside it."""

import base64
import hashlib
from functools import cache
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from ...reports.templating import FOLDER, fill
from ...schemas.questions import Question
from ...schemas.rubric import BANDS
from ...schemas.settings import Settings
from ...schemas.sheets import SQUAD_KEY
from ...schemas.typed_commands import quoted
from ...schemas.units import unit_name
from ..ingest.roster.search import RULES, search_key
from .blank_questions import scale_ends

LIBRARY = "assets/chartjs/chart.umd.min.js"
SCRIPTS = ("model", "parts", "charts", "panels", "scores", "unit", "candidate", "search", "fitting", "main")
WORDS = ("candidate", "candidates", "Candidate", "Candidates", "squad", "Squad", "a squad", "a candidate")


def dashboard_page(cycle: str, iteration: int, tables: dict[str, list[Any]], settings: Settings) -> bytes:
    rubric, words = settings.rubric, settings.rubric.words
    bands = {mark: rubric.band(mark) for mark in rubric.marks}
    bands |= {mark: band or "within" for mark, band in tables["assessments"][1:] if mark not in bands}
    marks = sorted(bands, key=lambda mark: BANDS.index(bands[mark]))
    columns, *rows = tables["people"]
    people = [dict(zip(columns, row, strict=True)) for row in rows]
    data = {
        "cycle": cycle,
        "iteration": iteration,
        "levels": [{"word": getattr(rubric, level), "within": words(level)} for level in SQUAD_KEY],
        "words": {word: words(word) for word in WORDS},
        "asks": {kind: rubric.asks(kind) for kind in ("ranking", "mark", "scale", "traits", "text")},
        "self_ratings": rubric.self_ratings,
        "scales": [_scale(question) for question in rubric.scales.values()],
        "provisional": _provisional(people),
        "search": {"rules": RULES, "keys": [search_key(person) for person in people]},
        "traits": rubric.traits,
        "short": settings.form.kind == "short",
        "marks": [{"mark": mark, "label": rubric.mark_label(mark), "band": bands[mark]} for mark in marks],
        "tables": tables,
    }
    values = {"data": htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False), **_assets()}
    heading = {"cycle": cycle, "iteration": iteration, "school": settings.form.school, "rubric": rubric}
    return fill("dashboard.html", **heading, **values).encode()


def _scale(question: Question) -> dict[str, Any]:
    low, high = question.bounds
    ends = f"1 is {question.labels[0]}, {high} is {question.labels[-1]}" if question.labels else scale_ends(question)
    named = {"question": question.key, "name": question.name, "range": ends}
    return named | {"low": low, "high": high, "best": question.best, "counts": question.counts}


def _provisional(people: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each such squad, with its name as it is shown and as it is typed."""
    units = {tuple(person[level] for level in SQUAD_KEY) for person in people if person["provisional"]}
    return [
        dict(zip(SQUAD_KEY, unit, strict=True)) | {"name": unit_name(unit), "typed": quoted(unit_name(unit))}
        for unit in sorted(units)
    ]


@cache
def _assets() -> dict[str, str]:
    """The page's policy allows these three by their hashes, and nothing else."""
    files = {
        "style": ["styles/dashboard.css"],
        "library": [LIBRARY],
        "script": [f"assets/dashboard/{name}.js" for name in SCRIPTS],
    }
    texts = {part: "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in files[part]) for part in files}
    hashes = {part: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode() for part, text in texts.items()}
    return texts | {f"{part}_hash": f"sha256-{value}" for part, value in hashes.items()}
