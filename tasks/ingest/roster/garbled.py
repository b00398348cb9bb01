"""Names whose accents were turned into other signs by a wrong encoding."""

import re
from contextlib import suppress

from ..tables.block import Block

_GARBLED = re.compile(
    r"[¡-©«¬®-³µ¶¸-¿†‡ˆ˜‰‚„…•€™ƒ‹›√\ufffd]|(?<!\bM)ª|[ÃÂÄÅ][^\x00-\x7f\w]|[a-z][ÃÂ]|\w\?|\?\w"
    # A Mac's accents, read as Windows-1252.
    r"|[a-z][ŽŠŸŒ]|\w[ŽŠŸŒ][a-z]|\w[–—“”][a-z]|[a-z][–—‘](?!\w)"
)


def ungarbled(block: Block, names: list[str]) -> list[str]:
    """Refuses the roster if one cannot be repaired for certain."""
    if (together := "".join(names)).isascii() and "?" not in together:
        return names
    repaired = [name if name.isascii() else _repaired(name) for name in names]
    if rows := [row for row, name in zip(block.numbers, repaired, strict=True) if _GARBLED.search(name)]:
        raise block.error(
            f"names look garbled, as by a wrong encoding, and would be printed so: {len(rows)}, from row {rows[0]} on. "
            'Type them again if they look wrong in your spreadsheet, and save the file as xlsx or as "CSV UTF-8".'
        )
    return repaired


def _repaired(name: str) -> str:
    """UTF-8 that was read in another encoding is still UTF-8 when turned back, which a real name hardly ever is."""
    for encoding in ("cp1252", "mac_roman") if _GARBLED.search(name) or "Ã" in name else ():
        with suppress(UnicodeError):
            return name.encode(encoding).decode()
    return name
