"""Takes an erased person's name out of text that stays."""

import re
from collections.abc import Collection, Iterable


def mention_of(names: Iterable[str]) -> re.Pattern[str]:
    any_name = f"({'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})"
    return re.compile(rf"(?<![^\W_])(?:Candidate )?{any_name}(?: {any_name})?(?![^\W_])", re.IGNORECASE)


def stand_in(name: re.Match[str]) -> str:
    """Where the text has capitals, "will" and "young" are not Will and Young."""
    return name[0] if name[0].islower() and not name.string.islower() else "Candidate X"


def remarks_without(names: Collection[str], texts: Iterable[str]) -> dict[str, str | None]:
    """What becomes of the remarks on others that name the person: they lose their text, but a concern only the name."""
    from ..extract.screening import screen_remarks

    mention = mention_of(names)
    naming = [text for text in texts if mention.search(text)] if names else []
    return {
        text: mention.sub(stand_in, text) if kind == "concern" else None
        for text, kind in zip(naming, screen_remarks(naming, sorted(names)), strict=True)
        if kind != "ordinary"
    }
