"""The seven stages for peer evaluations, as workers run them.

Each imports its libraries only when called, so that the flow's process can name a stage without loading them.
"""

import polars as pl

from ..schemas.context import Place, Setup
from ..schemas.drafts import split_results
from ..schemas.errors import InputError
from ..schemas.table import Tables


def ingest(subject: str, setup: Setup, files: list[tuple[str, bytes]]) -> list[Tables | InputError]:
    """Each file's tables, or why it was refused."""
    from .ingest.files import read_file

    results: list[Tables | InputError] = []
    for path, data in files:
        try:
            results.append(read_file(path, data, setup.settings))
        except InputError as refusal:
            results.append(InputError(str(refusal)))
    return results


def validate(place: Place, setup: Setup, record: Tables) -> Tables:
    from .validate.iteration import validate_iteration

    return validate_iteration(record, place.cycle, place.iteration, setup.settings)


def preprocess(place: Place, setup: Setup, squad: Tables) -> Tables:
    from .preprocess.remarks import preprocess_remarks

    names = squad["company_names"]["name"].to_list()
    return {"prepared": preprocess_remarks(squad["remarks"], squad["members"], names, setup.settings)}


def screen_loose(place: Place, setup: Setup, loose: Tables) -> Tables:
    from .extract.screening import find_kinds

    remarks = loose["loose_remarks"]
    kinds = find_kinds(remarks["text"].to_list(), [()] * remarks.height, ())
    return {"screened": remarks.with_columns(kind=pl.Series(kinds, dtype=pl.String))}


def train(place: Place, setup: Setup, sheets: Tables, *squads: Tables) -> Tables:
    from .assemble.edit_log import withheld_remarks
    from .extract.numbers import find_standings
    from .train.predictors import train_predictors

    prepared = pl.concat(squad["prepared"] for squad in squads)
    standings = find_standings(sheets | {"remarks": prepared}, setup.settings.rubric)
    if "edits" in sheets:
        prepared = prepared.filter(~pl.col("remark_id").is_in(withheld_remarks(sheets["edits"], prepared)))
    return train_predictors(prepared, standings, setup.settings)


def extract(place: Place, setup: Setup, squad: Tables, remarks: Tables) -> Tables:
    from .extract.numbers import squad_numbers
    from .extract.quotes import extract_quotes

    numbers = squad_numbers(squad, setup.settings.rubric)
    return numbers | {"quotes": extract_quotes(remarks["prepared"], numbers["top_traits"], setup.settings)}


def assemble(place: Place, setup: Setup, remarks: Tables, findings: Tables, models: Tables) -> Tables:
    from .assemble.forms import assemble_forms
    from .assemble.paragraph import write_paragraphs

    sentences = write_paragraphs(
        findings["standings"],
        findings["top_traits"],
        remarks["prepared"],
        setup.bank,
        setup.settings,
        models.get("predictive_ngrams"),
    )
    results = split_results(findings | {"sentences": sentences}).values()
    return {"sentences": sentences, "forms": assemble_forms(results, place, setup.settings)}


def edit(place: Place, setup: Setup, remarks: Tables, findings: Tables, drafts: Tables, review: Tables) -> Tables:
    from .assemble.edits import edit_squad

    return edit_squad(remarks | findings | drafts, review["edits"], place, setup)


def render(place: Place, setup: Setup, drafts: Tables, signed: Tables, made: pl.DataFrame) -> Tables:
    from .render.forms import render_forms

    return {"documents": render_forms(drafts["forms"], place, setup, made, **signed)}
