"""Each fails if a release of WeasyPrint changes what tasks/render/weasyprint_internals.py relies on."""

import tempfile

from peerbrief.reports.templating import FOLDER
from peerbrief.tasks.render.pdf import html_to_pdf
from peerbrief.tasks.render.weasyprint_internals import HTMLWithDefaults, fonts_kept_in
from weasyprint import CSS


def test_our_default_styles_replace_weasyprint_s():
    defaults = CSS(string="html, body, p { display: block } p { break-after: page }")
    assert len(HTMLWithDefaults(defaults, string="<p>One</p><p>Two</p>").render().pages) == 2


def test_a_character_that_no_font_has_is_reported():
    assert html_to_pdf("<p>Ready \U0010fffd</p>", "form.css", "letter").undrawn == "\U0010fffd"


def test_fonts_are_copied_only_to_our_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    ours = tmp_path / "ours"
    ours.mkdir()
    fonts = fonts_kept_in(ours)
    CSS(filename=FOLDER / "styles" / "print.css", font_config=fonts)
    assert list(tmp_path.iterdir()) == [ours] and any(ours.iterdir())
