"""Knows a purged person again in a later file, from hashes alone."""

import os
import re
from collections.abc import Collection, Iterable

from ...schemas.drafts import Row
from ...schemas.workspace import digest
from ..ingest.roster.people import handles_in, spellings_in, spellings_of
from ..text.folding import fold_text, id_key

_LONGEST_NAME = 3  # In words, as in "van der Berg".


def erased_person(
    cycle: str | None, stand_in: str, handles: Iterable[str], names: Collection[tuple[str, str]], talks: Iterable[str]
) -> Row:
    """A row of ErasedPeople. Each of `names` is a last name and a first."""
    salt = os.urandom(16).hex()
    keys = {
        "handles": map(id_key, handles),
        "spellings": (spelling for name in names for spelling in spellings_of(*name)),
        "names": (fold_text(part) for name in names for part in name),
        "transcripts": talks,
    }
    hashes = {column: sorted({_hash(salt, key) for key in own if key}) for column, own in keys.items()}
    return {"cycle": cycle, "stand_in": stand_in, "salt": salt} | hashes


class ErasedPerson:
    def __init__(self, row: Row) -> None:
        self.cycle: str | None = row["cycle"]
        self._row = row

    def is_meant_by(self, typed: str) -> bool:
        return self._has("handles", handles_in(typed)) or self.is_named_in(typed)

    def is_named_in(self, typed: str) -> bool:
        return self._has("spellings", spellings_in(typed))

    def is_listed_in(self, roster_row: Row) -> bool:
        """An id that has gone to someone with another name is not theirs, nor is a namesake with another id."""
        names = {fold_text(roster_row[part] or "") for part in ("last_name", "first_name")} - {""}
        has_id = self._has("handles", [id_key(roster_row["candidate_id"] or "")])
        has_email = self._has("handles", [id_key(roster_row["email"] or "")])
        return (has_id or has_email) and (not names or self._has("names", names))

    def was_erased_from(self, transcript_id: str) -> bool:
        return self._has("transcripts", [transcript_id])

    def names_in(self, texts: Iterable[str]) -> set[str]:
        """Their names, as these texts write them."""
        written = set()
        for text in texts:
            words = re.findall(r"[^\W\d_]+(?:['’-](?!s\b)[^\W\d_]+)*", text)
            written.update(words)
            capitals = [at for at, word in enumerate(words) if word[0].isupper()]
            written.update(
                " ".join(words[max(at - more, 0) : at + 1]) for at in capitals for more in range(1, _LONGEST_NAME)
            )
        return {name for name in written if self._has("names", [fold_text(name)])}

    def _has(self, column: str, keys: Iterable[str]) -> bool:
        return any(_hash(self._row["salt"], key) in self._row[column] for key in keys)


def _hash(salt: str, key: str) -> str:
    return digest(salt, key)[:16]
