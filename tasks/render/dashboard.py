"""One iteration's dashboard: a page with its data, style and scripts inside it."""

import base64
import hashlib
from functools import cache
from typing import Any

from jinja2.utils import htmlsafe_json_dumps

from ...reports.templating import FOLDER, fill
from ...schemas.rubric import BANDS
from ...schemas.settings import Settings

LIBRARY = "assets/chartjs/chart.umd.min.js"
SCRIPTS = ("model", "parts", "charts", "panels", "unit", "candidate", "main")


def dashboard_page(cycle: str, iteration: int, tables: dict[str, list[Any]], settings: Settings) -> bytes:
    rubric = settings.rubric
    bands = {mark: rubric.band(mark) for mark in rubric.marks}
    bands |= {mark: band or "within" for mark, band in tables["assessments"][1:] if mark not in bands}
    marks = sorted(bands, key=lambda mark: BANDS.index(bands[mark]))
    data = {
        "cycle": cycle,
        "iteration": iteration,
        "words": [rubric.company, rubric.platoon, rubric.squad],
        "traits": rubric.traits,
        "short": settings.form.kind == "short",
        "marks": [{"mark": mark, "label": rubric.mark_label(mark), "band": bands[mark]} for mark in marks],
        "tables": tables,
    }
    values = {"data": htmlsafe_json_dumps(data, separators=(",", ":"), ensure_ascii=False), **_assets()}
    heading = {"cycle": cycle, "iteration": iteration, "school": settings.form.school, "squad": rubric.squad.lower()}
    return fill("dashboard.html", **heading, **values).encode()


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
