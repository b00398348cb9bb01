"""The default paragraph: what peers agreed on, with advice for the weaknesses."""

from collections.abc import Iterator

import polars as pl

from ....reports.catalogue import Catalogue
from ....schemas.drafts import Result, Row, on_form
from ....schemas.rubric import MIN_RATERS, SIDES
from ....schemas.settings import Settings
from ..recall import freshest, same_behaviour
from ..scales import extremes, is_clear, named
from .facts import Facts, NamedTrait, series, spell
from .own_sentences import OwnSentences
from .sources import Line, Sources


class Composer:
    """A paragraph depends on nothing about the candidate's squadmates."""

    def __init__(
        self,
        sources: Sources,
        catalogue: Catalogue,
        remarks: pl.DataFrame,
        settings: Settings,
        models: pl.DataFrame | None,
    ) -> None:
        self._sources, self._phrases, self._catalogue = sources, sources.phrases, catalogue
        self._rubric, self._own = settings.rubric, OwnSentences(sources, remarks, settings, models)

    def write(self, result: Result) -> list[Line]:
        facts = Facts(result, self._rubric)
        # Whoever is below the standard must hear why before anything else.
        first, second = SIDES[::-1] if facts.band == "below" else SIDES
        lines = list(self._side(result, facts, first, "themes_first"))
        lines += self._side(result, facts, second, f"themes_after_{first}" if lines else "themes_first")
        lines += self._scores(result, facts)
        if not lines:
            lines = [
                Line(
                    "no-themes",
                    self._phrases["only_answers" if result["quotes"] else "too_little"][0],
                    "No theme was found.",
                )
            ]
        staff = [self._sources.under_override(facts)] if facts.overridden else []
        return [*self._own.openings(facts), *lines, *staff, *self._own.closing(facts)]

    def _side(self, result: Result, facts: Facts, side: str, frames: str) -> Iterator[Line]:
        themes, advice_frames = on_form(result["themes"], side), list(self._phrases["advice"])
        for theme, frame in zip(themes, self._phrases[frames], strict=False):
            yield self._finding(result, facts, theme, frame)
            if side == "negative" and advice_frames and (advice := self._advice(facts, theme)):
                text = facts.fill(advice_frames.pop(0), {"advice": advice})
                yield Line("advice", text, "The catalogue's advice for that theme.", theme["remark_ids"])
        traits = facts.strengths if side == "positive" else facts.weaknesses
        if untold := _without_theme(result, themes, traits):
            words = {"traits": series([trait.worded for trait in untold]), "also": "also " * bool(themes)}
            reason = "Raters named it and wrote remarks, but no theme was found in them."
            yield Line(untold[0].bin, facts.fill(self._phrases[f"traits_{side}"][0], words), reason)
        yield from self._own.on_traits(facts, traits)

    def _scores(self, result: Result, facts: Facts) -> Iterator[Line]:
        """What the table of scores shows, without its figures."""
        if not (scores := result["question_scores"]):
            return
        reason, compared = "From the scores.", [row for row in scores if row["team_mean"] is not None]
        merit = {name: question.merit for name, question in self._rubric.scales.items()}
        gaps = [
            merit[row["question"]](row["peers_mean"]) - merit[row["question"]](row["team_mean"]) for row in compared
        ]
        if gaps:
            gap = sum(gaps) / len(gaps)
            level = "above" if is_clear(gap) else "below" if is_clear(-gap) else "near"
            yield Line("scores", facts.fill(self._phrases[f"scores_{level}"][0], {}), reason)
        if ends := extremes(result, self._rubric):
            words = {end: series([named(row, self._rubric) for row in rows]) for end, rows in ends._asdict().items()}
            yield Line("scores", facts.fill(self._phrases["scores_ends"][0], words), reason)
        for view in (row["self_view"] for row in result["contributions"] if row["self_view"]):
            yield Line("scores", facts.fill(self._phrases[f"self_{view}"][0], {}), reason)

    def _finding(self, result: Result, facts: Facts, theme: Row, frame: str) -> Line:
        side, raters = theme["side"], theme["raters"]
        if theme["theme"].startswith("“"):
            frame = self._phrases[f"words_{side}"][0]
        elif side == "negative" and any(
            same_behaviour(theme, old, self._catalogue) for old in on_form(result["earlier_themes"], side)
        ):
            frame = self._phrases["theme_again"][theme["position"] > 1]
        words = {"share": facts.share(raters), "count": spell(raters), "does": theme["theme"]}
        reason = f"{raters} of {facts.raters} raters describe this."
        return Line(f"theme-{side}", facts.fill(frame, words), reason, theme["remark_ids"])

    def _advice(self, facts: Facts, theme: Row) -> str | None:
        behaviour = self._catalogue.get(theme["behaviour"])
        return freshest(behaviour.advice, facts.told_before) if behaviour else None


def _without_theme(result: Result, themes: list[Row], traits: list[NamedTrait]) -> list[NamedTrait]:
    """Beside themes, only a trait that several raters named is worth a sentence."""
    in_themes = {remark_id for theme in themes for remark_id in theme["remark_ids"]}

    def is_untold(trait: NamedTrait) -> bool:
        quotes = [quote for quote in result["quotes"] if (quote["side"], quote["trait"]) == (trait.side, trait.trait)]
        return bool(quotes) and all(in_themes.isdisjoint(quote["covers"]) for quote in quotes)

    return [trait for trait in traits if is_untold(trait) and (not themes or trait.raters >= MIN_RATERS)]
