"""Builds one candidate's result by hand, for tests of what is written from it."""

from peerbrief.reports.bank import build_bank
from peerbrief.reports.catalogue import shipped_catalogue
from peerbrief.schemas.context import Setup
from peerbrief.schemas.drafts import RESULT_TABLES
from peerbrief.schemas.settings import Settings

CATALOGUE = shipped_catalogue()
STANDING = {
    "candidate_id": "A",
    "last_name": "Abara",
    "first_name": "Sam",
    "company": "A",
    "platoon": "1",
    "squad": "1",
}
STANDING |= {"rank": 5, "tied": False, "squad_size": 8, "raters": 7, "assessment": "within"}
STANDING |= {"above": 1, "within": 5, "below": 1}


def setup(settings=None, own=()):
    return Setup(settings or Settings(), build_bank(own), None, "")


def themes(counts, **more):
    """From the raters of each behaviour, in order."""
    rows = []
    for name, raters in counts.items():
        side = CATALOGUE[name].side
        row = {"side": side, "position": 1 + sum(each["side"] == side for each in rows), "raters": raters}
        rows.append(row | {"behaviour": name, "theme": CATALOGUE[name].statement, "remark_ids": [name]} | more)
    return rows


def result(counts=None, positive=(), negative=(), quoted=(), **standing):
    """`positive` and `negative` are top traits, each with its raters. Those `quoted` have two quotes of no theme."""
    traits = [
        {"side": side, "trait": trait, "raters": raters, "position": position}
        for side, named in (("positive", positive), ("negative", negative))
        for position, (trait, raters) in enumerate(dict(named).items(), 1)
    ]
    quotes = [top | {"covers": [], "text": "Words."} for top in traits if top["trait"] in quoted for _ in range(2)]
    tables = {
        "standings": [STANDING | standing],
        "themes": themes(counts or {}),
        "top_traits": traits,
        "quotes": quotes,
    }
    return {name: [] for name in RESULT_TABLES} | tables


def after(now, counts, raised_again=False, improved_for=0, **earlier):
    """`now` as the result that follows one with these themes."""
    last = STANDING | {"position": len(now["earlier_results"]) + 1, "transferred": False, "squadmates_gone": 0}
    last |= {"goals": ["Do better."], "paragraph": ""} | earlier
    said = {"raised_again": raised_again, "improved_for": improved_for, "improved_in": []}
    return now | {"earlier_results": [*now["earlier_results"], last], "earlier_themes": themes(counts, **said)}
