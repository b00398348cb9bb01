"""Work that a worker can do while the Prefect server is still starting."""

import importlib

STAGE_MODULES = (
    ".stages",
    ".ingest.files",
    ".validate.iteration",
    ".preprocess.remarks",
    ".extract.screening.squad",
    ".train.predictors",
    ".extract.numbers",
    ".extract.quotes.room",
    ".extract.scores",
    ".extract.themes.earlier",
    ".extract.themes.matching",
    ".assemble.goals",
    ".assemble.paragraph",
    ".assemble.forms",
    ".render.forms",
)
# Those that the stages import only on first use.
LIBRARIES = ("nltk", "pandera.backends.polars.container", "pandera.strategies.base_strategies")


def warm_up() -> None:
    """Loads the libraries, models and fonts by using each once."""
    for module in (*STAGE_MODULES, *LIBRARIES):
        importlib.import_module(module, __package__)
    from ..reports.catalogue import shipped_catalogue
    from ..schemas.sheets import Members
    from .extract.quotes import pick_quotes
    from .extract.screening import screen_remarks
    from .models.encoder.behaviours import everyday_terms
    from .render.pdf import html_to_pdf
    from .text.spelling import correct_spelling

    remarks = ["Allways ready on time."]
    Members.check(Members.of())
    screen_remarks(remarks)
    correct_spelling(remarks)
    pick_quotes(remarks)
    shipped_catalogue()
    everyday_terms("stems")
    html_to_pdf("<h1>Ready</h1>Ready", "form.css", "letter")
