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

INSTALL_PANGO = """Pango, which draws the PDFs, is missing. Install it:
    Debian, Ubuntu:  sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
    macOS:           brew install pango
    Windows:         install MSYS2, and in its UCRT64 shell: pacman -S mingw-w64-ucrt-x86_64-pango"""

try:
    with redirect_stdout(None):  # WeasyPrint prints its own, vaguer, advice.
        from weasyprint import CSS, HTML
        from weasyprint.text.fonts import FontConfiguration
        from weasyprint.urls import URLFetcher
except OSError:
    raise InputError(INSTALL_PANGO) from None

TAG = re.compile(r"<(\w+)")
PLAIN_TAGS = frozenset(("html", "title", "body", "div", "p", "h1", "h2", "h3", "b", "span", "table", "tr", "td"))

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


class _PlainHTML(HTML):
    """WeasyPrint's default styles give every element five pseudo-elements, which take an eighth of a form's time."""

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return [_stylesheet("plain.css")]


class _MissingGlyphs(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.characters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.characters.add(str(record.args[0]))


@cache
def _engine() -> tuple[FontConfiguration, URLFetcher, _MissingGlyphs]:
    missing = _MissingGlyphs()
    logger = logging.getLogger("weasyprint")
    logger.addHandler(missing)
    logger.propagate = False
    fonts = FontConfiguration()
    # Left to itself it makes a folder that only its finalizer removes, and a killed process runs none.
    fonts._folder = Path(tempfile.mkdtemp(prefix="fonts-", dir=temporary_folder()))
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
        kind = _PlainHTML if PLAIN_TAGS.issuperset(TAG.findall(html)) else HTML
        content = kind(string=html, url_fetcher=fetcher).write_pdf(font_config=fonts, stylesheets=stylesheets)
        assert content is not None
        return Pdf(content, "".join(sorted(missing.characters)))
