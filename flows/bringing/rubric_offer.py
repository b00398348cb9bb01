"""The rubric that brought sheets call for, as `init --from` would write it, where the present one does not fit."""

from dataclasses import dataclass
from functools import partial

from ...schemas.errors import InputError
from ...schemas.rubric import Rubric
from ...schemas.settings import Settings
from ...tasks.ingest.files import find_tables
from ...tasks.ingest.fitting.fit import Fit, fit_settings
from ...tasks.ingest.tables.known import Known
from ..inputs.new_files import Incoming
from .readings import Reader, Reading, has_rows, has_sheets
from .tray import Contents

_USUAL = Rubric()
# So many files that the usual rubric reads are enough to show whether they are a school's own.
_FIRST_LOOK = 12


@dataclass(frozen=True)
class RubricOffer:
    fit: Fit
    is_first: bool  # Whether the workspace has neither sheets nor a rubric yet.
    used: bool

    @property
    def is_open(self) -> bool:
        return self.used and any(doubt.assumed is None for doubt in self.fit.doubts)


def offer_rubric(
    reader: Reader,
    read: list[tuple[Incoming, Reading]],
    stored_rosters: list[tuple[Incoming, Reading]],
    settings: Settings,
    contents: Contents,
    *,
    is_first: bool,
) -> RubricOffer | None:
    """Once a workspace has sheets or a rubric, only files that it refuses bring an offer, which staff must choose."""
    rosters = [(file, tables) for file, tables in read if has_rows(tables, "roster_rows")] or stored_rosters
    known = Known().with_rosters([tables["roster_rows"] for _, tables in rosters if isinstance(tables, dict)])
    people = [file.sha256 for file, _ in rosters]
    understood = [file for file, reading in read if has_sheets(reading)]
    refused = [
        file
        for file, reading in read
        if isinstance(reading, InputError)
        and reader.once(partial(_has_tables, file, settings, known), file.sha256, settings.input, people)
    ]

    def fit_to(sheets: list[Incoming]) -> Fit | None:
        files = list({file.sha256: file for file in [*(file for file, _ in rosters), *sheets]}.values())
        work = partial(_fit, files, settings, contents.answers)
        return reader.once(work, [file.sha256 for file in files], settings.input, contents.answers)

    if not refused and not (is_first and _is_a_schools_own(fit_to(understood[:_FIRST_LOOK]))):
        return None
    fit = fit_to(understood + refused if is_first else refused)
    if fit is None or (fit.rubric == settings.rubric and not fit.raised) or (is_first and not _is_a_schools_own(fit)):
        return None
    # Beside sheets that are understood, a refused table is more likely a stray file than a survey.
    by_default = is_first and not (understood and refused)
    return RubricOffer(fit, is_first, by_default if contents.use_found_rubric is None else contents.use_found_rubric)


def _has_tables(file: Incoming, settings: Settings, known: Known) -> bool:
    try:
        return bool(find_tables(file.source.name, file.data, Settings(input=settings.input), known))
    except InputError:
        return False


def _fit(files: list[Incoming], settings: Settings, answers: dict[str, str]) -> Fit | None:
    named: dict[str, bytes] = {}
    for number, file in enumerate(files, 1):
        named[f"{file.source.name} ({number})" if file.source.name in named else file.source.name] = file.data
    try:
        return fit_settings(named, answers, settings.input)
    except InputError:
        return None  # Each file's own refusal says more.


def _is_a_schools_own(fit: Fit | None) -> bool:
    """Sheets that only leave out some of the usual questions are not: the rest may come in another file."""
    if fit is None:
        return False
    rubric, names = fit.rubric, ("marks", "traits", "best_rank", "self_ratings", "squad", "candidate")
    return (
        bool(fit.raised)
        or any(question.name or question.header for question in rubric.questions)
        or any(getattr(rubric, name) != getattr(_USUAL, name) for name in names)
        or rubric.traits_per_side > _USUAL.traits_per_side
    )
