"""Finds the safe part of a remark of which some sentence reveals its writer, names someone or is private."""

import re
from collections.abc import Sequence

from .readings import Reading

# In log-odds. Beside an unsafe sentence, less is enough to cut another.
SUSPECT, DEPENDENT = -3.75, -2.5
TURNS_THE_SENSE = 1.5
FEWEST_WORDS = 3
_LEANS_BACK = re.compile(
    r"\W*(that|that['’]?s|it|it['’]?s|then|but|and|so|which|because|otherwise|either way|still|though|however|instead|"
    r"this (is|was|made|makes|has|happened)|(after|since|before|other than|besides|despite|for) (that|then|this)|"
    r"afterwards?|later|the|such|nothing|both|they|even (so|then)|as a result)\b",
    re.IGNORECASE,
)
_CONTRAST = re.compile(r"\b(but|however|except|although|though|until|yet)\b", re.IGNORECASE)


def reasons_to_cut(sentences: Sequence[str], readings: Sequence[Reading]) -> list[str | None]:
    """For each sentence its unsafe kind, `dependent` if it cannot stand without one that is cut, or None."""
    reasons: list[str | None] = []
    for sentence, reading in zip(sentences, readings, strict=True):
        follows_a_cut = bool(reasons and reasons[-1])
        if reading.kind not in ("ordinary", "empty"):
            reasons.append(reading.kind)
        elif reading.unsafe > SUSPECT or reading.dependent > DEPENDENT:
            reasons.append("dependent")
        else:
            reasons.append("dependent" if follows_a_cut and _LEANS_BACK.match(sentence) else None)
    if _stands_alone(sentences, readings, reasons):
        return reasons
    return [reason or "dependent" for reason in reasons]


def _stands_alone(sentences: Sequence[str], readings: Sequence[Reading], reasons: Sequence[str | None]) -> bool:
    """Whether what is left says something, and is not just the praise before a "but", or the reverse."""
    kept = [at for at, reason in enumerate(reasons) if reason is None and readings[at].kind != "empty"]
    if sum(len(sentences[at].split()) for at in kept) < FEWEST_WORDS:
        return False
    leaning = 1 if sum(readings[at].praise for at in kept) > 0 else -1
    cut = [at for at, reason in enumerate(reasons) if reason]
    against = [at for at in cut if -leaning * readings[at].praise > TURNS_THE_SENSE]
    return len(against) < len(kept) or not any(_CONTRAST.search(sentences[at]) for at in against)
