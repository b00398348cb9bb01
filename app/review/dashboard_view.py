"""The dashboard in a tab. The server allows no inline script or style, so the file's own are served beside it."""

import hashlib
import re

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from .published import dashboard
from .staff_request import FromStaff, NotFound

# Users' text is escaped in the page, and its data is in a <script> with attributes, so neither can match.
INLINE = re.compile(r"<(style|script)>(.*?)</\1>", re.DOTALL)
OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy"[^>]*>')
LINKED = {
    "style": ("text/css", Markup('<link rel="icon" href="data:,"><link rel="stylesheet" href="{}">')),
    "script": ("text/javascript", Markup('<script src="{}"></script>')),
}
router = APIRouter()
_assets: dict[str, tuple[str, str]] = {}  # The same few for every dashboard: each one's text and type, by its hash.


@router.get("/download/dashboard/view")
def view(request: FromStaff) -> Response:
    def linked(inline: re.Match[str]) -> str:
        (media_type, tag), name = LINKED[inline[1]], hashlib.sha256(inline[2].encode()).hexdigest()
        _assets[name] = inline[2], media_type
        return tag.format(request.address("/download/dashboard/asset", name=name))

    return HTMLResponse(INLINE.sub(linked, OWN_POLICY.sub("", dashboard(request).decode(), count=1)))


@router.get("/download/dashboard/asset")
def asset(request: FromStaff) -> Response:
    if (found := _assets.get(request.asked.get("name", ""))) is None:
        raise NotFound
    return Response(found[0], media_type=found[1])
