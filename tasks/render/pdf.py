"""HTML to PDF with WeasyPrint, from bundled assets only."""

import logging
import re
import tempfile
import threading
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ...reports.templating import FOLDER
from ...schemas.errors import InputError
from ...schemas.temporary import temporary_folder
from .pango import INSTALL_PANGO, find_pango

find_pango()
try:
    with redirect_stdout(None):  # WeasyPrint prints its own, vaguer, advice.
        from weasyprint import CSS, HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher

        from .weasyprint_internals import HTMLWithDefaults, MissingGlyphs, fonts_kept_in
except OSError:
    raise InputError(INSTALL_PANGO) from None

TAG = re.compile(r"<(\w+)")
PLAIN_TAGS = frozenset(
    ("html", "title", "body", "div", "p", "h1", "h2", "h3", "b", "span", "table", "tr", "td")
    + ("svg", "path", "circle", "polyline", "text")
)

# Neither Pango nor PDFium may be used by two threads at once.
ONE_AT_A_TIME = threading.Lock()


class Pdf(NamedTuple):
    content: bytes
    undrawn: str  # The characters that no font has, which show as boxes.


class _BundledOnly(URLFetcher):
    def fetch(self, url: str, headers: Any = None) -> Any:
        parts = urlsplit(url)
        local = parts.scheme == "file" and not parts.netloc
        if parts.scheme == "data" or (
            local and Path(url2pathname(parts.path)).resolve().is_relative_to(FOLDER.resolve())
        ):
            return super().fetch(url, headers)
        raise ValueError("Only bundled files and data: addresses are fetched.")


@cache
def _engine() -> tuple[FontConfiguration, URLFetcher, MissingGlyphs]:
    missing = MissingGlyphs()
    logger = logging.getLogger("weasyprint")
    logger.addHandler(missing)
    logger.propagate = False
    fonts = fonts_kept_in(Path(tempfile.mkdtemp(prefix="fonts-", dir=temporary_folder())))
    return fonts, _BundledOnly(), missing


@cache
def _stylesheet(name: str) -> CSS:
    fonts, fetcher, _ = _engine()
    return CSS(filename=FOLDER / "styles" / name, font_config=fonts, url_fetcher=fetcher)


@cache
def _paper(size: str) -> CSS:
    return CSS(string=f"@page {{ size: {size} }}")


def html_to_pdf(html: str, style: str, paper: str) -> Pdf:
    """`style` names a file of reports/styles, which adds to print.css."""
    with ONE_AT_A_TIME:
        fonts, fetcher, missing = _engine()
        missing.characters.clear()
        stylesheets = [_paper(paper), _stylesheet("print.css"), _stylesheet(style)]
        if PLAIN_TAGS.issuperset(TAG.findall(html)):
            # WeasyPrint's default styles give every element five pseudo-elements: an eighth of a form's time.
            document = HTMLWithDefaults(_stylesheet("plain.css"), string=html, url_fetcher=fetcher)
        else:
            document = HTML(string=html, url_fetcher=fetcher)
        content = document.write_pdf(font_config=fonts, stylesheets=stylesheets)
        assert content is not None
        return Pdf(content, "".join(sorted(missing.characters)))
