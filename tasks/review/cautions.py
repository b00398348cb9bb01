"""Warnings about staff's own words. They stop nothing, as staff know more than a list of names does."""

import re
from collections.abc import Iterable

from ...schemas.drafts import Row, peer_assessment
from .edits import Edited
from .releases import released_ids
from .squad_file import SquadFile

KINDS = {
    "empty": "says nothing",
    "names_other": "names someone else",
    "reveals_writer": "may give away its writer",
    "sensitive": "may touch a private matter, or give offence",
    "abusive": "is abusive",
    "concern": "reports a concern",
    "doubtful": "may report a concern",
    "dependent": "does not stand without what was cut",
    "unread": "is unread, as screening reads only English",
}


def names_in(text: str, people: Iterable[Row], but: Iterable[str] = ()) -> list[str]:
    """A first name counts only with its capital, or every "will" and "mark" would."""
    spared, found = {name.casefold() for name in but}, set()
    for person in people:
        for name, flags in ((person["last_name"], re.IGNORECASE), (person["first_name"], re.NOFLAG)):
            if name and name.casefold() not in spared and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, flags):
                found.add(name)
    return sorted(found)


def cautions(edited: Edited, person: Row, squad: SquadFile) -> list[str]:
    result, edits, own = edited.result, edited.edits, (person["first_name"], person["last_name"])
    reworded = [quote for quote in result["quotes"] if ("wording", quote["remark_id"]) in edits]
    paragraph = edits.get(("paragraph", edited.override), {}).get("value", "")
    texts = [(f"A reworded quote under {quote['trait']}", quote["text"]) for quote in reworded]
    found = [
        f"{part} is flagged by screening: it {KINDS[kind]}."
        for (part, _), kind in zip(texts, _screened([text for _, text in texts], " ".join(own)), strict=True)
        if kind not in ("ordinary", "names_other")
    ]
    released = set(released_ids(edits))
    found += [
        f"A quote under {quote['trait']} has words that screening held back and staff released."
        for quote in result["quotes"]
        if quote["remark_id"] in released and quote not in reworded
    ]
    texts += [("The paragraph", paragraph), ("The comment", result["comment"])]
    texts += [
        ("A theme" if kind == "theme" else "A goal", edit["value"])
        for (kind, _), edit in edits.items()
        if kind in ("theme", "goals")
    ]
    texts += [("An action item", action) for action in result["actions"]]
    found += [
        f"{part} names {squad.words('a squadmate')}: {', '.join(names)}."
        for part, text in texts
        if text and (names := names_in(text, squad.members.values(), but=own))
    ]
    by_peers = peer_assessment(result)
    if by_peers and edited.override not in ("", by_peers):
        label = squad.setup.settings.rubric.mark_label(by_peers)
        if re.search(rf"\b{re.escape(by_peers)}( the)? standard|\b{re.escape(label)}\b", paragraph, re.IGNORECASE):
            found.append(f"The paragraph says “{label}”, but the assessment is overridden.")
    return found


def _screened(texts: list[str], own_name: str) -> list[str]:
    if not texts:
        return []
    from ..extract.screening import find_kinds

    return find_kinds(texts, [[own_name]] * len(texts), [own_name])
