"""Which of the catalogue's behaviours a candidate's raters agree on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ....reports.catalogue import Behaviour, Catalogue
from ....schemas.questions import EITHER
from .remarks import Mention, Remark, Theme

# A rater is counted from this chance. A theme needs the second chance that two of its raters did describe it.
COUNTS, AGREED = 0.4, 0.6
# A special case is named in place of its broader behaviour when it has this share of the raters.
MOSTLY = 0.7
# It is named beside the broader one from this many raters.
WORTH_ITS_OWN_LINE = 3
BEST_QUOTE_WORDS = 30


@dataclass
class _Support:
    behaviour: Behaviour
    chances: dict[str, float] = field(default_factory=dict)  # By rater.
    found: list[tuple[Remark, Mention]] = field(default_factory=list)

    def add(self, remark: Remark, mention: Mention) -> None:
        self.chances[remark.rater_id] = max(mention.chance, self.chances.get(remark.rater_id, 0))
        self.found.append((remark, mention))

    @property
    def strength(self) -> tuple[float, str]:
        return sum(sorted(self.chances.values())), self.behaviour.id

    def raters_beyond(self, explained: set[str]) -> int:
        return len({remark.rater_id for remark, mention in self.found if mention.sentence not in explained})


def agreed_behaviours(remarks: list[Remark], side: str, catalogue: Catalogue) -> list[Theme]:
    """The surest first. Sentences that one theme explains do not make a second in other words."""
    families: dict[str, list[_Support]] = defaultdict(list)
    for support in _supports(remarks, side, catalogue):
        if _chance_of_two(support.chances.values()) >= AGREED:
            families[support.behaviour.family].append(support)
    themes, explained = [], set()
    for family in sorted(families.values(), key=lambda each: max(one.strength for one in each), reverse=True):
        named = [
            support for support in _to_name(family) if 2 * support.raters_beyond(explained) >= len(support.chances)
        ]
        themes += map(_theme, named)
        explained |= {mention.sentence for support in named for _, mention in support.found}
    return themes


def _supports(remarks: list[Remark], side: str, catalogue: Catalogue) -> list[_Support]:
    """A fault must be written as a fault, and a strength as a strength: a denial or a joke is easily misread."""
    supports: dict[str, _Support] = {}
    for remark in (remark for remark in remarks if remark.side in (side, EITHER)):
        for mention in remark.mentions:
            behaviour = catalogue[mention.behaviour]
            if mention.chance >= COUNTS and behaviour.side == side and not behaviour.culled:
                supports.setdefault(behaviour.id, _Support(behaviour)).add(remark, mention)
    return list(supports.values())


def _chance_of_two(chances: Iterable[float]) -> float:
    of_none, of_one = 1.0, 0.0
    for chance in sorted(chances):
        of_none, of_one = of_none * (1 - chance), of_one * (1 - chance) + of_none * chance
    return 1 - of_none - of_one


def _to_name(family: list[_Support]) -> list[_Support]:
    broad = next((support for support in family if not support.behaviour.broader), None)
    cases = sorted(
        (support for support in family if support is not broad), key=lambda each: each.strength, reverse=True
    )
    covered = {rater for support in cases for rater in support.chances}
    if broad is None or len(covered) >= MOSTLY * len(broad.chances):
        return cases[:1] + [case for case in cases[1:] if case.raters_beyond(_sentences(cases[0])) > 1]
    return [broad, *(case for case in cases if len(case.chances) >= WORTH_ITS_OWN_LINE)]


def _sentences(support: _Support) -> set[str]:
    return {mention.sentence for _, mention in support.found}


def _theme(support: _Support) -> Theme:
    def merit(found: tuple[Remark, Mention]) -> float:
        words = len(found[0].printed.split())
        return found[1].chance * min(words / BEST_QUOTE_WORDS, BEST_QUOTE_WORDS / words) ** 0.25

    quotable = [found for found in support.found if found[0].quotable and found[1].printed]
    shown_in = dict.fromkeys(remark.remark_id for remark, _ in sorted(quotable, key=merit, reverse=True))
    remark_ids = sorted({remark.remark_id for remark, _ in support.found})
    return Theme(support.behaviour.statement, support.behaviour.id, len(support.chances), remark_ids, list(shown_in))
