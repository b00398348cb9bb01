"""Who may use the page: each link's secret is exchanged for a cookie, and no other site or host name gets an answer."""

import secrets
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field

from fastapi import Request, Response

from ...flows.request import Request as RunRequest

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
REFUSAL_STYLE = "/static/review.css"  # All that is given without a link.
NEEDS_LINK = "Open peerbrief again, or the link that “peerbrief review” printed. Each start makes a new link."
WHICH_LINK = "This browser has opened the links of several people, and this request names none. Open your link again."


@dataclass(frozen=True)
class Link:
    """One staff member's way in."""

    name: str
    unit: str | None = None
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    cookie: str = field(default_factory=lambda: secrets.token_urlsafe(24), repr=False)
    # In addresses as `as=`, to say which of a browser's cookies a tab goes by. Alone, it lets nobody in.
    # A tab in another workspace than the command's adds which, as in `as=1a2b-demo`.
    tag: str = field(default_factory=lambda: secrets.token_hex(4))
    is_named: bool = True  # False if `name` is only the account's, which its holder may then replace.

    def covers(self, unit: tuple[str | None, ...]) -> bool:
        """What belongs to no known squad is only for links with no limit."""
        known = tuple(part for part in unit if part is not None)
        return self.unit is None or (bool(known) and RunRequest(unit=self.unit).covers_unit(known))

    def address(self, port: int) -> str:
        return f"http://127.0.0.1:{port}/?token={self.secret}"


class Gate:
    def __init__(self, links: Iterable[Link], port: int, refuse: Callable[[Request, str], Response]) -> None:
        self.links, self.refuse = list(links), refuse
        self.hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}
        # A browser shares cookies among ports and tabs, so each link has its own.
        self.cookie_names = {link: f"peerbrief-{port}-{number}" for number, link in enumerate(self.links)}
        self.last_opened = f"peerbrief-{port}"

    async def __call__(self, request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        token = request.query_params.get("token") if request.method == "GET" else None
        links = [link for link in self.links if _same(link.secret, token)] if token else self._by_cookie(request)
        if not self._is_own(request):
            response = self.refuse(request, "This page answers only to its own address.")
        elif request.url.path == REFUSAL_STYLE:
            response = await answer(request)
        elif len(links) != 1:
            response = self.refuse(request, WHICH_LINK if links else NEEDS_LINK)
        else:
            request.state.link = link = links[0]
            response = await answer(request)
            if token:
                for name, value in ((self.cookie_names[link], link.cookie), (self.last_opened, link.tag)):
                    response.set_cookie(name, value, httponly=True, samesite="strict")
        response.headers.update(HEADERS)
        return response

    def _is_own(self, request: Request) -> bool:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        return host in self.hosts and (origin == f"http://{host}" or (origin is None and request.method == "GET"))

    def _by_cookie(self, request: Request) -> list[Link]:
        """The links that the request may be from. A page says whose it is, so only reading goes by the last opened."""
        held = [link for link, name in self.cookie_names.items() if _same(link.cookie, request.cookies.get(name))]
        if "as" in request.query_params:
            return [link for link in held if link.tag == request.query_params["as"].partition("-")[0]]
        last = [link for link in held if link.tag == request.cookies.get(self.last_opened)]
        return last if last and request.method == "GET" else held


def _same(secret: str, given: str | None) -> bool:
    return secrets.compare_digest(secret.encode(), (given or "").encode())
