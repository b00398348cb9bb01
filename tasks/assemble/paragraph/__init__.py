"""The counseling paragraph. docs/methods/paragraph.md has both methods."""

from collections.abc import Callable

import polars as pl

from ....reports.catalogue import catalogue_with
from ....schemas.context import Setup
from ....schemas.drafts import Result, Row
from .composer import Composer
from .sources import Sources
from .thesis import ThesisWriter


def paragraph_writer(
    remarks: pl.DataFrame, setup: Setup, predictive_ngrams: pl.DataFrame | None = None
) -> Callable[[Result], list[Row]]:
    """Gives the `Sentences` of a result, for any candidate of the squad that `remarks` are from."""
    settings, sources = setup.settings, Sources(setup.bank, setup.settings)
    if settings.paragraph.method == "thesis":
        writer = ThesisWriter(sources, remarks, settings, predictive_ngrams)
    else:
        writer = Composer(sources, catalogue_with(setup.behaviours), remarks, settings, predictive_ngrams)

    def write(result: Result) -> list[Row]:
        whose = {"candidate_id": result["standings"][0]["candidate_id"]}
        return [
            vars(line) | whose | {"position": position, "remark_ids": list(line.remark_ids)}
            for position, line in enumerate(writer.write(result), 1)
        ]

    return write
