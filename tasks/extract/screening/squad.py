"""Screens a squad's levelled remarks, and blanks what must not be used."""

import hashlib
from collections.abc import Sequence

import polars as pl

from ....schemas.settings import Settings
from ....schemas.sheets import PreparedRemarks
from .kinds import find_kinds
from .sides import wrong_side

_ALWAYS_HELD_BACK = ("concern", "empty")


def screen_levelled(
    levelled: pl.DataFrame, members: pl.DataFrame, roster_names: Sequence[str], settings: Settings
) -> pl.DataFrame:
    """`LevelledRemarks` as `PreparedRemarks`."""
    names = {
        id_: f"{first} {last}".strip() for id_, first, last in members["candidate_id", "first_name", "last_name"].rows()
    }
    candidates, sides, traits, texts = (levelled[name].to_list() for name in ("candidate_id", "side", "trait", "text"))

    def screen(wordings: dict[int, str]) -> dict[int, str]:
        own_names = [[names[candidates[at]]] for at in wordings]
        found = find_kinds(list(wordings.values()), own_names, roster_names) if wordings else []
        return {
            at: kind if settings.text.screening or kind in _ALWAYS_HELD_BACK else "ordinary"
            for at, kind in zip(wordings, found, strict=True)
        }

    kinds = screen(dict(enumerate(texts)))
    passed = {at: row for at, row in enumerate(levelled["printed", "respelt"].rows()) if kinds[at] == "ordinary"}
    # A misspelling may have hidden from screening a word that the corrector then prints.
    kinds |= screen({at: printed for at, (printed, respelt) in passed.items() if respelt})
    kinds |= {at: "empty" for at, (printed, _) in passed.items() if not printed}
    screened = levelled.with_columns(
        remark_id=pl.Series(list(map(_remark_id, candidates, sides, traits, texts)), dtype=pl.String),
        kind=pl.Series(list(kinds.values()), dtype=pl.String),
        wrong_side=pl.Series(wrong_side(texts, sides), dtype=pl.Boolean),
    )
    shown = (pl.when(pl.col("kind") == "ordinary").then(name).otherwise(pl.lit("")) for name in ("printed", "ngrams"))
    return PreparedRemarks.check(screened.with_columns(shown))


def _remark_id(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=8).hexdigest()
