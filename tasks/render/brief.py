"""A squad's brief as a page of its own, and as a part of the review page."""

from functools import cache

from markupsafe import Markup

from ...reports.templating import FOLDER, fill
from ...schemas.context import Place
from ...schemas.drafts import Row
from ...schemas.rubric import Rubric
from ..assemble.forms import unit_label

STYLE = FOLDER / "styles" / "brief.css"


def brief_page(brief: Row, place: Place, rubric: Rubric) -> bytes:
    where = {"unit": unit_label(place.unit, rubric), "cycle": place.cycle, "iteration": place.iteration}
    return fill("brief.html", brief=brief, rubric=rubric, style=_style(), **where).encode()


def brief_entries(brief: Row, rubric: Rubric) -> Markup:
    return Markup(fill("brief_entries.html", brief=brief, rubric=rubric))


@cache
def _style() -> str:
    return STYLE.read_text(encoding="utf-8")
