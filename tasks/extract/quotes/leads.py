"""The quotes that come first on a form: one for each theme."""

from collections.abc import Iterable, Mapping

from ....schemas.drafts import Row
from .pool import Pick, TermReader

SHOWS_THEME = "Shows the theme"
# "PT.", "Solid." and "Smart I guess." say nothing that the trait's name does not.
FEWEST_WORDS, FEWEST_TERMS = 4, 2

# The text and id of each quotable remark under one trait.
Group = list[tuple[str, str]]


def without_slight(group: Group, reader: TermReader, is_answer: bool) -> Group:
    """Unless that leaves nothing. An answer has no trait's name to lean on, so "Delegate more." is not slight."""
    words, terms = (2, 1) if is_answer else (FEWEST_WORDS, FEWEST_TERMS)
    return [each for each in group if len(each[0].split()) >= words and len(reader.terms(each[0])) >= terms] or group


def theme_quotes(
    themes: Iterable[Row], groups: Mapping[str, Group], most: int, reader: TermReader
) -> dict[str, list[Pick]]:
    """For one side of a form, by trait. A quote that shows two themes serves for both."""
    where = {remark_id: (trait, text) for trait, group in groups.items() for text, remark_id in group}
    picks: dict[str, list[Pick]] = {trait: [] for trait in groups}
    quoted: set[str] = set()
    for theme in themes:
        if not quoted.isdisjoint(theme["shown_in"]):
            continue
        said = [pick.text for chosen in picks.values() for pick in chosen]
        for remark_id in (remark_id for remark_id in theme["shown_in"] if remark_id in where):
            trait, text = where[remark_id]
            if len(picks[trait]) < most and not reader.repeats(text, said):
                covers = [other for other, other_id in groups[trait] if other_id in theme["shown_in"]]
                picks[trait].append(Pick(text, f"{SHOWS_THEME} that {theme['raters']} raters describe.", covers))
                quoted.add(remark_id)
                break
    return picks
