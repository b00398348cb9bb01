"""The form's account of the time since the last one: the path of ranks, and what became of each weakness."""

from collections import defaultdict

from ...reports.catalogue import IMPROVING, Catalogue, catalogue_with
from ...schemas.context import Setup
from ...schemas.drafts import Result, Row, on_form
from ...schemas.results import MIN_THEME_RATERS
from ...schemas.rubric import Rubric
from .recall import same_behaviour

IMPROVED, PERSISTS, NOT_RAISED, UNCLEAR, NEW = HEADINGS = ("Improved", "Persists", "Not raised", "Unclear", "New")


def since_last_time(result: Result, iteration: int, setup: Setup) -> Row:
    """The form's `history`, oldest first, and its `earlier`, which is None on a candidate's first form."""
    rubric, now = setup.settings.rubric, result["standings"][0] | {"position": iteration, "transferred": False}
    history = [
        {name: row[name] for name in ("rank", "tied", "squad_size", "transferred")}
        | {"iteration": row["position"], "assessment": rubric.printed_mark(row["assessment"])}
        for row in (*result["earlier_results"], now)
    ]
    if not result["earlier_results"]:
        return {"history": history, "earlier": None}
    goals, changes = result["earlier_results"][-1]["goals"], _changes(result, catalogue_with(setup.behaviours))
    lines = [
        [label, text]
        for label, text in (("Last time", _standing(history[-2], rubric)), ("Goals set", " ".join(goals)))
        if text
    ]
    lines += [[heading, " ".join(changes[heading])] for heading in HEADINGS if heading in changes]
    return {"history": history, "earlier": history[-2] | {"goals": goals, "lines": lines}}


def _standing(then: Row, rubric: Rubric) -> str:
    rank = f"Ranked {then['rank']} of {then['squad_size']}{', tied' * then['tied']}" if then["rank"] else "Not ranked"
    where = f" in another {rubric.words('squad')}" * then["transferred"]
    parts = [rank + where] if rubric.asks("ranking") else [where.strip().capitalize()]
    parts += [then["assessment"] or "Not assessed"] * rubric.asks("mark")
    return " ".join(f"{part}." for part in parts if part)


def _changes(result: Result, catalogue: Catalogue) -> dict[str, list[str]]:
    found, told = defaultdict(list), []
    for old in on_form(result["earlier_themes"], "negative"):
        if not any(same_behaviour(old, other, catalogue) for other in told):
            heading, text = _what_became_of(old, result, catalogue)
            found[heading].append(text)
            told.append(old)
    # A form from before there were themes shows nothing to be new. Such a form has no goals either.
    for theme in on_form(result["themes"], "negative") if result["earlier_results"][-1]["goals"] else ():
        if not any(same_behaviour(theme, old, catalogue) for old in result["earlier_themes"]):
            found[NEW].append(f"{_named(theme)}.")
    if UNCLEAR in found:
        found[UNCLEAR] = [f"No agreement this time on whether this has changed: {'; '.join(found[UNCLEAR])}."]
    return found


def _what_became_of(old: Row, result: Result, catalogue: Catalogue) -> tuple[str, str]:
    """Silence is no evidence of improvement, and means nothing if those who spoke may be the ones who have gone."""
    [standing], last = result["standings"], result["earlier_results"][-1]
    better = f"{old['improved_for']} say that it has improved" * (old["improved_for"] >= MIN_THEME_RATERS)
    if same := next((theme for theme in result["themes"] if same_behaviour(theme, old, catalogue)), None):
        counts = f"{old['raters']} of {last['raters']} then, {same['raters']} of {standing['raters']} now"
        named = _named(old if same["behaviour"] == old["behaviour"] else _broader(old, catalogue))
        return PERSISTS, f"{named} ({'; '.join(filter(None, (counts, better)))})."
    if opposite := _opposite(old, result, catalogue):
        return (
            IMPROVED,
            f"Was: {old['theme']}. Now {opposite['raters']} of {standing['raters']} say: {opposite['theme']}.",
        )
    if better:
        return IMPROVED, f"{_named(old)} ({better})."
    # By numbers alone: to go by who left would tell the candidate who had written.
    unheard = last["squadmates_gone"] + max(standing["squad_size"] - 1 - standing["raters"], 0)
    if not old["raised_again"] and old["raters"] - unheard >= MIN_THEME_RATERS:
        return NOT_RAISED, f"{_named(old)}."
    return UNCLEAR, old["theme"]


def _broader(theme: Row, catalogue: Catalogue) -> Row:
    return {"theme": catalogue[catalogue[theme["behaviour"]].family].statement}


def _opposite(old: Row, result: Result, catalogue: Catalogue) -> Row | None:
    """A strength of the same topic, unless peers praised that last time too."""

    def strength_in(themes: list[Row]) -> Row | None:
        known = (theme for theme in themes if theme["side"] == "positive" and theme["behaviour"] in catalogue)
        akin = (theme for theme in known if catalogue[theme["behaviour"]].topic == catalogue[old["behaviour"]].topic)
        return next((theme for theme in akin if theme["behaviour"] != IMPROVING), None)

    if old["behaviour"] not in catalogue or strength_in(result["earlier_themes"]):
        return None
    return strength_in(result["themes"])


def _named(theme: Row) -> str:
    return theme["theme"][0].upper() + theme["theme"][1:]
