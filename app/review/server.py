"""Puts the review page together, and serves it on loopback."""

import sys
import threading
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import contextmanager

import uvicorn
from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from ...deployments.file_types import use_standard_file_types
from ...deployments.loopback import listen_on_loopback
from ...schemas.errors import InputError, RunError, StoreError
from ...schemas.failures import describe_failure
from ...schemas.workspace import Workspace
from ...sql.store import refuse_lost_store
from ...tasks.review.editing import Conflict
from . import (
    bring,
    changes,
    dashboard_view,
    debriefs,
    download_files,
    downloads,
    home,
    lookups,
    mend,
    pages,
    previews,
    runs,
    start,
    stopping,
)
from .access import Gate, Link
from .background_runs import BackgroundRuns
from .frame import STATIC, error_page, refusal_page
from .posted import MAX_CHARACTERS
from .staff_request import FromStaff, NotFound, NothingYet, StaffRequest
from .workspaces import Workspaces

# These work before there is a store. The others would make one by looking.
FIRST_ROUTERS = (home.router, start.router, bring.router, runs.router, stopping.router)
ROUTERS = (
    pages.router,
    previews.router,
    changes.router,
    lookups.router,
    mend.router,
    debriefs.router,
    downloads.router,
    download_files.router,
    dashboard_view.router,
)
STATUSES = {NotFound: 404, NothingYet: 404, Conflict: 409, InputError: 400, RunError: 503, StoreError: 503}


def build_app(workspace: Workspace, links: Iterable[Link], port: int, background_runs: BackgroundRuns) -> FastAPI:
    use_standard_file_types()
    app = FastAPI(openapi_url=None, exception_handlers={RequestValidationError: _unreadable, HTTPException: _unknown})
    gate = Gate(links, port, _refused)
    app.state.workspaces = Workspaces(workspace, background_runs, gate.links)
    app.state.several_links = len(gate.links) > 1
    app.state.stop = None
    for router in FIRST_ROUTERS:
        app.include_router(router)
    for router in ROUTERS:
        app.include_router(router, dependencies=[Depends(_needs_store)])
    app.mount("/static", StaticFiles(directory=STATIC))
    app.middleware("http")(_worded_errors)
    app.middleware("http")(gate)
    return app


@contextmanager
def serving(
    workspace: Workspace,
    links: Iterable[Link],
    port: int,
    background_runs: BackgroundRuns,
    stop: threading.Event | None = None,
) -> Iterator[int]:
    """Gives the port. Requests are answered until the block ends. The page's Stop sets `stop`."""
    try:
        listener = listen_on_loopback(port)
    except OSError:
        raise InputError(f"Port {port} cannot be used. Give another --port, or none for a free one.") from None
    port = listener.getsockname()[1]
    # No access log: addresses hold the secret.
    quiet = {"log_level": "error", "access_log": False, "server_header": False, "proxy_headers": False}
    app = build_app(workspace, links, port, background_runs)
    app.state.stop = stop
    server = uvicorn.Server(uvicorn.Config(app, timeout_graceful_shutdown=3, ws="none", **quiet))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    try:
        yield port
    finally:
        server.should_exit = True
        thread.join()
        listener.close()
        app.state.workspaces.stop_others()


def _needs_store(request: FromStaff) -> None:
    refuse_lost_store(request.workspace)
    if not request.workspace.store.exists():
        raise NothingYet


async def _worded_errors(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    """An exception's own message may hold a remark, so none reaches the terminal."""
    try:
        return await answer(request)
    except Exception as error:
        status, message = STATUSES.get(type(error), 500), describe_failure(error)
        if status == 500:
            print(f"peerbrief: {request.url.path} failed: {message}", file=sys.stderr)
            message = f"That failed: {message}. Try again."
        return _error(request, status, message, "Nothing here yet" if isinstance(error, NothingYet) else None)


async def _unreadable(request: Request, error: Exception) -> Response:
    return _error(request, 400, f"That could not be read. A text may have up to {MAX_CHARACTERS:,} characters.")


async def _unknown(request: Request, error: Exception) -> Response:
    return _error(request, 404, str(NotFound()))


def _error(request: Request, status: int, message: str, title: str | None = None) -> Response:
    if _wants_page(request):
        return error_page(StaffRequest(request), message, status, title)
    return JSONResponse({"error": message}, status)


def _refused(request: Request, message: str) -> Response:
    return refusal_page(message) if _wants_page(request) else JSONResponse({"error": message}, 403)


def _wants_page(request: Request) -> bool:
    return "text/html" in request.headers.get("accept", "")
