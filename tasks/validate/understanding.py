"""How well a rubric fits the sheets that a cycle has."""

import polars as pl

from ...schemas.rubric import Rubric
from ..ingest.sheets.scores import read_score
from ..ingest.sheets.values import UNKNOWN, RubricTerms


def understood(answers: pl.DataFrame, rubric: Rubric) -> int:
    """How many would count. `answers` has each kind, question and answer as typed, with its `times`."""
    terms = {"mark": RubricTerms.of_marks(rubric), "traits": RubricTerms.of_traits(rubric)}

    def counts(kind: str, question: str, answer: str) -> bool:
        if kind == "scale":
            return question in rubric.scales and read_score(answer, rubric.scales[question]) not in (None, UNKNOWN)
        if kind == "text":
            return question in rubric.texts
        return rubric.asks(kind) and (kind not in terms or terms[kind].read(answer) not in (None, UNKNOWN))

    return sum(times for *answer, times in answers.iter_rows() if counts(*answer))
