"""What candidates were told in the cycle's earlier iterations."""

import polars as pl

from ...schemas.context import Place
from ...schemas.results import EarlierResults
from ...schemas.stage_tables import Recalled
from ...sql.review import iteration_of
from ...sql.store import Store
from .squads import Squad


class EarlierIterations:
    """The store's results, which are the signed ones where a form is signed."""

    def __init__(self, store: Store, place: Place) -> None:
        self._results = store.frame("earlier_results", **iteration_of(place))
        self._themes = store.frame("earlier_themes", **iteration_of(place))
        self._scores = store.frame("earlier_scores", **iteration_of(place))

    def of_squad(self, squad: Squad) -> Recalled:
        unit, members = squad.place.unit, squad.sheets.members.filter("active")["candidate_id"].to_list()
        theirs = pl.col("candidate_id").is_in(members)
        results = EarlierResults.of(
            row
            | {"transferred": tuple(row["unit"]) != unit, "squadmates_gone": len(set(row["squadmates"]) - set(members))}
            for row in self._results.filter(theirs).iter_rows(named=True)
        )
        return Recalled(results, self._themes.filter(theirs), self._scores.filter(theirs))
