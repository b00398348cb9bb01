"""The one or two goals that a form ends with."""

from collections.abc import Iterator, Sequence

from ...reports.catalogue import catalogue_with
from ...schemas.context import Setup
from ...schemas.drafts import Result, Row, on_form
from ...schemas.results import MOST_GOALS
from .recall import freshest
from .scales import extremes, named

# Other ways to word one goal, and the behaviour that it is for.
Wordings = tuple[Sequence[str], str | None]


def choose_goals(result: Result, setup: Setup) -> list[Row]:
    """For the main weaknesses. With none, there is one goal: the first of the fallbacks that the remarks support."""
    set_before = [" ".join(earlier["goals"]) for earlier in result["earlier_results"]]

    def fresh(offers: Iterator[Wordings]) -> list[Row]:
        goals = ({"text": freshest(wordings, set_before), "behaviour": behaviour} for wordings, behaviour in offers)
        return [goal for goal in goals if goal["text"]]

    goals = fresh(_for_themes(result, "negative", setup))[:MOST_GOALS] or fresh(_fallbacks(result, setup))[:1]
    goals = goals or [{"text": setup.bank.phrases["goals_general"][0], "behaviour": None}]
    whose = {"candidate_id": result["standings"][0]["candidate_id"]}
    return [goal | whose | {"position": position} for position, goal in enumerate(goals, 1)]


def _for_themes(result: Result, side: str, setup: Setup) -> Iterator[Wordings]:
    catalogue, families = catalogue_with(setup.behaviours), set()
    for theme in on_form(result["themes"], side):
        behaviour = catalogue.get(theme["behaviour"])
        if behaviour and behaviour.goals:
            if behaviour.family not in families:
                yield behaviour.goals, behaviour.id
            families.add(behaviour.family)
        elif side == "negative":
            does = f"“{theme['theme'].strip('“”')}”"
            yield [goal.replace("{does}", does) for goal in setup.bank.phrases["goals_theme"]], theme["behaviour"]


def _fallbacks(result: Result, setup: Setup) -> Iterator[Wordings]:
    phrases = setup.bank.phrases
    quoted = [quote["trait"] for quote in result["quotes"] if quote["side"] == "negative"]
    for top in result["top_traits"]:
        if top["side"] == "negative" and quoted.count(top["trait"]) > 1:
            yield [goal.replace("{trait}", top["trait"]) for goal in phrases["goals_trait"]], None
    if ends := extremes(result, rubric := setup.settings.rubric):
        yield [goal.replace("{trait}", named(ends.worst[0], rubric)) for goal in phrases["goals_trait"]], None
    yield from _for_themes(result, "positive", setup)
    yield phrases["goals_general"], None
