"""Who wrote each sheet, about whom, and whether they may."""

from collections import defaultdict
from functools import cache

import polars as pl

from .people import People, Unit

_SCHEMA = dict.fromkeys(["rater", "ratee", "rater_id", "candidate_id", "people_fault"], pl.String)


class Pairs:
    """Matches a rater and a ratee together, as each narrows down who the other is."""

    def __init__(self, people: People, self_ratings: bool = False) -> None:
        self.people, self.self_ratings = people, self_ratings
        self._match_alone = cache(people.match)
        self._squads: dict[Unit, set[str]] = defaultdict(set)
        for who, person in people.by_id.items():
            self._squads[person.unit].add(who)

    def squad_of(self, who: str) -> set[str]:
        return self._squads[self.people.by_id[who].unit]

    def match(self, rater: str, ratee: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The ids that each may mean."""
        raters = self._match_alone(rater)
        if len(raters) > 1:
            ratees = self.people.fits(ratee).keys()
            raters = tuple(who for who in raters if (ratees & self.squad_of(who)) - {who}) or raters
        squadmates = self.squad_of(raters[0]) if len(raters) == 1 else set().union(*map(self.squad_of, raters))
        return raters, self.people.match(ratee, squadmates)

    def identify(self, typed: pl.DataFrame) -> pl.DataFrame:
        """Each distinct `rater` and `ratee` with their ids where known, and the pair's fault if it has one."""
        pairs = typed.select("rater", "ratee").unique().drop_nulls()
        return pl.DataFrame([self._identify(*pair) for pair in pairs.iter_rows()], schema=_SCHEMA, orient="row")

    def _identify(self, rater: str, ratee: str) -> tuple[str | None, ...]:
        raters, ratees = self.match(rater, ratee)
        rater_id, ratee_id = (found[0] if len(found) == 1 else None for found in (raters, ratees))
        if not self.people.by_id:
            fault = "no_roster"
        elif ratee_id and not self.people.by_id[ratee_id].active:
            fault = "about_leaver"
        elif not rater_id:
            fault = "ambiguous_rater" if raters else "unknown_rater" if rater else "no_rater"
        elif not ratee_id:
            fault = "ambiguous_ratee" if ratees else "unknown_ratee" if ratee else "no_ratee"
        elif rater_id == ratee_id and not self.self_ratings:
            fault = "self_rating"
        else:
            fault = None if ratee_id in self.squad_of(rater_id) else "outside_squad"
        return rater, ratee, rater_id, ratee_id, fault
