"""The stages for peer evaluations, as workers run them.

Each imports its libraries only when called, so that the flow's process can name a stage without loading them.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

import polars as pl

from ..schemas.context import Place, Setup
from ..schemas.drafts import join_results, split_results
from ..schemas.errors import InputError
from ..schemas.rubric import FIRST_TEXT_SLOT
from ..schemas.stage_tables import (
    Drafts,
    EditedDrafts,
    Findings,
    Learnt,
    Levelled,
    Recalled,
    Record,
    Screened,
    ScreenedLoose,
    Sheets,
    Signed,
    SquadTexts,
    Validated,
)
from ..schemas.table import Tables

if TYPE_CHECKING:
    from .ingest.tables.known import Known


def ingest(setup: Setup, files: list[tuple[str, bytes]], known: "Known | None" = None) -> list[Tables | InputError]:
    """Each file's rows, for whichever tables of the record it has, or why it was refused.

    A file that was read with the help of the rosters' names also has an empty table "by_names".
    """
    from .ingest.files import read_file
    from .ingest.tables.known import Known

    known = replace(known) if known else Known()
    results: list[Tables | InputError] = []
    for path, data in files:
        try:
            known.consulted = False
            tables = read_file(path, data, setup.settings, known)
            results.append(tables | ({"by_names": pl.DataFrame()} if known.consulted else {}))
        except InputError as refusal:
            results.append(InputError(str(refusal)))
    return results


def validate(place: Place, setup: Setup, record: Record) -> Validated:
    from .validate.iteration import validate_iteration

    return Validated(**validate_iteration(record._asdict(), place.cycle, place.iteration, setup.settings))


def preprocess(place: Place, setup: Setup, squad: SquadTexts) -> Levelled:
    from .preprocess.remarks import level_remarks

    return Levelled(level_remarks(squad.remarks, squad.members, squad.company_names["name"].to_list(), setup.settings))


def screen(place: Place, setup: Setup, squad: SquadTexts, levelled: Levelled) -> Screened:
    """Behaviours are matched here too, while the encoder remembers the sentences that it has just read."""
    from .extract.screening.squad import screen_levelled
    from .extract.themes.matching import match_behaviours

    remarks = screen_levelled(levelled.remarks, squad.members, squad.company_names["name"].to_list(), setup.settings)
    return Screened(remarks, match_behaviours(remarks, setup.behaviours))


def screen_loose(place: Place, setup: Setup, loose_remarks: pl.DataFrame) -> ScreenedLoose:
    from .extract.screening import squad

    return ScreenedLoose(squad.screen_loose(loose_remarks))


def train(place: Place, setup: Setup, standings: pl.DataFrame, edits: pl.DataFrame, remarks: pl.DataFrame) -> Learnt:
    """From the screened remarks, less any that `edits` withhold."""
    from .review.edit_log import withheld_remarks
    from .train.predictors import train_predictors

    remarks = remarks.filter(pl.col("slot") < FIRST_TEXT_SLOT)  # The models are of traits.
    usable = remarks.filter(~pl.col("remark_id").is_in(withheld_remarks(edits, remarks))) if edits.height else remarks
    return Learnt(**train_predictors(usable, standings, setup.settings))


def extract(place: Place, setup: Setup, sheets: Sheets, screened: Screened, recalled: Recalled) -> Findings:
    from ..reports.catalogue import catalogue_with
    from .extract.numbers import squad_numbers
    from .extract.quotes import extract_quotes
    from .extract.quotes.room import fit_quotes
    from .extract.scores import contributions, question_scores
    from .extract.themes import find_themes
    from .extract.themes.earlier import follow_up

    settings, catalogue = setup.settings, catalogue_with(setup.behaviours)
    numbers = squad_numbers(sheets._asdict(), settings.rubric)
    themes = find_themes(screened.remarks, screened.mentions, catalogue, settings)
    quotes = extract_quotes(
        screened.remarks, pl.concat([numbers["top_traits"], numbers["text_questions"]]), themes, settings
    )
    scores = question_scores(sheets.scores, recalled.earlier_scores, settings.rubric)
    has_result = pl.col("candidate_id").is_in(numbers["standings"]["candidate_id"].to_list())
    return Findings(
        **numbers,
        question_scores=scores,
        contributions=contributions(sheets.scores, scores, settings.rubric),
        quotes=quotes
        if settings.text.quotes == "thesis"
        else fit_quotes(quotes, set(recalled.earlier_results["candidate_id"]), len(settings.rubric.scales)),
        themes=themes.filter(has_result),
        earlier_results=recalled.earlier_results.filter(has_result),
        earlier_themes=follow_up(
            recalled.earlier_themes.filter(has_result), screened.remarks, screened.mentions, catalogue
        ),
    )


def assemble(place: Place, setup: Setup, screened: Screened, findings: Findings, learnt: Learnt | None) -> Drafts:
    from .assemble.forms import assemble_forms
    from .assemble.goals import choose_goals
    from .assemble.paragraph import paragraph_writer

    write = paragraph_writer(screened.remarks, setup, learnt.predictive_ngrams if learnt else None)
    results = [
        result | {"sentences": write(result), "goals": choose_goals(result, setup)}
        for result in split_results(findings._asdict()).values()
    ]
    return Drafts(**join_results(results, ("sentences", "goals")), forms=assemble_forms(results, place, setup))


def edit(
    place: Place, setup: Setup, screened: Screened, findings: Findings, drafts: Drafts, edits: pl.DataFrame
) -> EditedDrafts:
    from .review.edits import edit_squad

    return edit_squad(split_results(findings._asdict() | drafts._asdict()), screened.remarks, edits, place, setup)


def render(place: Place, setup: Setup, forms: pl.DataFrame, signed: Signed, existing: pl.DataFrame) -> pl.DataFrame:
    """The squad's `Documents`. One of the `existing` that would not change is used again."""
    from .render.forms import render_forms

    return render_forms(forms, place, setup, existing, signed)
