"""Draws a page in the frame that all share: the navigation, and every stylesheet and script in static/."""

from functools import cache
from pathlib import Path
from typing import Any

from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ...schemas.concerns import describe_matter, group_matters
from ...schemas.drafts import paragraph_of, peer_assessment
from ...schemas.rubric import Rubric
from ...schemas.wording import counted
from ...tasks.assemble.forms import full_name, unit_label
from ...tasks.review.receipts import receipt_id
from ...tasks.review.signing import local_time
from .history import describe_edit
from .staff_request import StaffRequest

STATIC = Path(__file__).with_name("static")
# Each with the starts of the addresses that it is lit for.
NAVIGATION = {
    "/": ("Home", ()),
    "/bring": ("Bring files", ("/bring",)),
    "/mend": ("Mend", ("/mend",)),
    "/forms": ("Forms", ("/form", "/squad")),
    "/debriefs": ("Debriefs", ("/debrief",)),
    "/downloads": ("Take away", ("/download",)),
    "/concerns": ("Concerns", ("/concerns",)),
}


@cache
def templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    environment = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"counted": counted, "full_name": full_name, "describe_edit": describe_edit}
    environment.filters |= {"paragraph": paragraph_of, "peer_assessment": peer_assessment, "unit_label": unit_label}
    environment.filters |= {
        "receipt_id": receipt_id,
        "group_matters": group_matters,
        "describe_matter": describe_matter,
    }
    environment.filters["when"] = lambda moment: f"{local_time(moment):%Y-%m-%d %H:%M}"
    # Links swap only a page's <main>, so every page has every stylesheet and script. The shared ones come first.
    assets = sorted(STATIC.iterdir(), key=lambda path: (path.stem != "review", path.name))
    environment.globals["styles"] = [path.name for path in assets if path.suffix == ".css"]
    environment.globals["scripts"] = [path.name for path in assets if path.suffix == ".js"]
    return environment


def page(name: str, request: StaffRequest, **values: Any) -> HTMLResponse:
    """`place` chooses the rubric, and the iteration that the link to the forms leads to."""
    return HTMLResponse(_render(name, request, request.rubric_of(values.get("place")), values))


def error_page(request: StaffRequest, message: str, status: int, title: str | None = None) -> HTMLResponse:
    """It reads neither the settings nor the store, as the fault may be there."""
    title = title or ("No such page" if status == 404 else "That did not work")
    return HTMLResponse(_render("error", request, Rubric(), {"message": message, "title": title}), status)


def refusal_page(message: str) -> HTMLResponse:
    """For someone with no link."""
    return HTMLResponse(templates().get_template("refusal.html").render(message=message), 403)


def _render(name: str, request: StaffRequest, rubric: Rubric, values: dict[str, Any]) -> str:
    navigation = [
        (path, label, request.path == path or request.path.startswith(starts))
        for path, (label, starts) in NAVIGATION.items()
    ]
    shared = {"link": request.link, "address": request.address, "several_links": request.several_links}
    shared |= {"rubric": rubric, "words": rubric.words, "updating": request.background_runs.state}
    shared |= {"is_demo": request.workspace.demo_mark.exists(), "own_files": _own_files(request)}
    shared["may_stop"] = request.may_stop
    return templates().get_template(f"{name}.html").render(shared | {"navigation": navigation, "place": None} | values)


def _own_files(request: StaffRequest) -> str | None:
    """The way from a demo to the person's own workspace, if their link opens it."""
    own = request.workspaces.own
    return None if own is None else f"/?as={request.tag_for(own)}"
