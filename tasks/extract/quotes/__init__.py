"""Pick the remarks that a form quotes under each top trait."""

from collections import defaultdict
from collections.abc import Sequence

import polars as pl

from ....schemas.errors import InputError
from ....schemas.results import THEMES_PER_SIDE, Quotes
from ....schemas.settings import Settings
from ....schemas.sheets import QUOTABLE
from .coverage import CoveragePicker
from .leads import Group, theme_quotes, without_slight
from .pool import Pick, TermReader
from .thesis import WEIGHTINGS, ThesisPicker

METHODS = ("coverage", "thesis")
QUOTES_PER_TRAIT = 3
# Coverage compares every pair in the pool, and a sample of this many `others` is background enough.
MOST_OTHERS = 1000


def pick_quotes(
    remarks: Sequence[str],
    others: Sequence[str] = (),
    k: int = QUOTES_PER_TRAIT,
    method: str = "coverage",
    weighting: str = "none",
) -> list[int]:
    """Indices of up to `k` of one candidate's remarks on a trait; fewer if the rest are blank or repeat a pick.

    `others` are the squad's other remarks on that trait. `weighting` is how the thesis's method allows for length.
    """
    if isinstance(remarks, str) or isinstance(others, str):
        raise InputError("pick_quotes takes lists of remarks, not one string. Put the remark in a list.")
    if method not in METHODS:
        raise InputError(f"There is no quote method {method!r}. Use one of: {', '.join(METHODS)}.")
    if weighting not in WEIGHTINGS:
        raise InputError(f"There is no quote weighting {weighting!r}. Use one of: {', '.join(WEIGHTINGS)}.")
    if k < 0:
        raise InputError(f"pick_quotes cannot pick {k} quotes. Give a k of 0 or more.")
    remarks = list(remarks)
    group, background = ([text for text in texts if text and text.strip()] for texts in (remarks, others))
    if not group:
        return []
    if method == "coverage":
        background = sorted(background)[:: len(background) // (MOST_OTHERS + 1) + 1]
    return [
        remarks.index(pick.text) for pick in _picker(group + background, TermReader(), method, weighting).pick(group, k)
    ]


def extract_quotes(
    prepared: pl.DataFrame, top_traits: pl.DataFrame, themes: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """One squad's `Quotes`, from its `PreparedRemarks`, `TopTraits` and `Themes`, with no regard to room."""
    pools: dict[tuple[str, str], list[str]] = defaultdict(list)
    groups: dict[tuple[str, str, str], Group] = defaultdict(list)
    columns = ("candidate_id", "side", "trait", "printed", "remark_id")
    for candidate, side, trait, text, remark_id in prepared.filter(QUOTABLE).sort("text").select(columns).rows():
        pools[side, trait].append(text)
        groups[candidate, side, trait].append((text, remark_id))

    options = settings.text
    reader = TermReader(options.word_forms, options.glossary)
    # The traits that most raters named choose first, as a text is printed only once on a form.
    keys = [
        key for key in top_traits.sort("candidate_id", "position", "side").select(columns[:3]).rows() if groups[key]
    ]
    leads: dict[tuple[str, str, str], list[Pick]] = {}
    if options.quotes != "thesis":
        groups = {key: without_slight(groups[key], reader, key[2] in settings.rubric.texts) for key in keys}
        leads = _leads(themes, groups, reader)
    pickers, said, rows = {}, defaultdict(list), []
    for (candidate, _, _), picks in leads.items():
        said[candidate] += [pick.text for pick in picks]
    for key in keys:
        (candidate, side, trait), group, picks = key, groups[key], leads.get(key, [])
        if (side, trait) not in pickers:
            pickers[side, trait] = _picker(pools[side, trait], reader, options.quotes, options.quote_weighting)
        spoken_for = {text for pick in picks for text in pick.covers}
        # Points that no quote makes yet come before a second quote on a theme.
        for on_a_theme in (False, True):
            texts = [text for text, _ in group if (text in spoken_for) == on_a_theme]
            if texts and len(picks) < QUOTES_PER_TRAIT:
                more = pickers[side, trait].pick(texts, QUOTES_PER_TRAIT - len(picks), said[candidate])
                said[candidate] += [pick.text for pick in more]
                picks = picks + more
        rows += [
            {
                "candidate_id": candidate,
                "side": side,
                "trait": trait,
                "position": position,
                "text": pick.text,
                "reason": pick.reason,
                "remark_id": next(remark_id for text, remark_id in group if text == pick.text),
                "covers": sorted({remark_id for text, remark_id in group if text in pick.covers}),
            }
            for position, pick in enumerate(picks, 1)
        ]
    return Quotes.check(Quotes.of(rows).sort("candidate_id", "side", "trait", "position"))


def _leads(
    themes: pl.DataFrame, groups: dict[tuple[str, str, str], Group], reader: TermReader
) -> dict[tuple[str, str, str], list[Pick]]:
    named = themes.filter(pl.col("position") <= THEMES_PER_SIDE).sort("candidate_id", "side", "position")
    leads = {}
    for (candidate, side), own in named.rows_by_key(["candidate_id", "side"], named=True).items():
        of_side = {key[2]: group for key, group in groups.items() if key[:2] == (candidate, side)}
        picks = theme_quotes(own, of_side, QUOTES_PER_TRAIT, reader)
        leads |= {(candidate, side, trait): chosen for trait, chosen in picks.items()}
    return leads


def _picker(pool: list[str], reader: TermReader, method: str, weighting: str) -> CoveragePicker | ThesisPicker:
    return ThesisPicker(pool, reader, weighting) if method == "thesis" else CoveragePicker(pool, reader)
