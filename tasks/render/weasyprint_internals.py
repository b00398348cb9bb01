"""Every use of WeasyPrint beyond its public interface.

pyproject.toml bounds WeasyPrint's version, and test_weasyprint_internals.py fails if one of these breaks.
"""

import logging
from pathlib import Path
from typing import Any

from weasyprint import CSS, HTML
from weasyprint.text.fonts import FontConfiguration


class HTMLWithDefaults(HTML):
    """Has `defaults` in place of WeasyPrint's own default styles."""

    def __init__(self, defaults: CSS, **source: Any) -> None:
        super().__init__(**source)
        self.defaults = defaults

    def _ua_stylesheets(self, forms: bool = False) -> list[CSS]:
        return [self.defaults]


class MissingGlyphs(logging.Handler):
    """Collects the characters that no font has, of which WeasyPrint tells only its log."""

    def __init__(self) -> None:
        super().__init__()
        self.characters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.characters.add(str(record.args[0]))


def fonts_kept_in(folder: Path) -> FontConfiguration:
    """Left to itself it makes a folder that only its finalizer removes, and a killed process runs none."""
    fonts = FontConfiguration()
    fonts._folder = folder
    return fonts
