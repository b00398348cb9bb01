"""A squad's brief for its counselor: whom to see first, and what to raise with each. For staff only."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from ...schemas.concerns import describe_matter, group_matters
from ...schemas.drafts import Row
from .forms import full_name
from .progress import IMPROVED, PERSISTS

# Of the squad's size.
LARGE_FALL = Fraction(1, 3)
MOST_TO_RAISE = 3


def squad_brief(people: Iterable[Row], forms: Mapping[str, Row], concerns: Iterable[Row], items: Iterable[Row]) -> Row:
    """`people` are rows of the review queue, and `forms` the content of their forms. It quotes no remark."""
    matters, actions = defaultdict(list), defaultdict(list)
    for reports in group_matters(concern for concern in concerns if not concern["actions"]):
        matters[reports[0]["candidate_id"]].append({"about": reports[0]["about"], "what": describe_matter(reports)})
    for item in items:
        actions[item["candidate_id"]].append(action_text(item))
    entries = [
        _entry(person, forms.get(id_ := person["candidate_id"]), matters.pop(id_, []), actions[id_])
        for person in people
    ]
    entries.sort(key=lambda entry: entry["order"])
    return {"entries": entries, "others": [matter for each in matters.values() for matter in each]}


def action_text(item: Row) -> str:
    when = item["due"] or item["timeframe"]
    return item["description"] + (f" ({'due ' * bool(item['due'])}{when})" if when else "")


def _entry(person: Row, form: Row | None, matters: list[Row], actions: list[str]) -> Row:
    """A form that an earlier release signed has no themes, goals or history."""
    form = form or {}
    earlier = form.get("earlier") or {"lines": [], "rank": None}
    since = dict(earlier["lines"])
    place = person["rank"] and person["rank"] / person["squad_size"]
    fell = bool(place and earlier["rank"]) and _place(person) - _place(earlier) >= LARGE_FALL
    reasons = {
        "Risk to life": person["risk_to_life"],
        "Open concern": person["open_concerns"],
        "Below standard": person["below_standard"],
        "Possible free rider": person["free_rider"],
        "Large fall in rank": fell and not earlier["transferred"],
        "A weakness persists": PERSISTS in since,
        f"Self-rating far {person['self_view']} the peers’": bool(person["self_view"]),
    }
    themes = form.get("themes", [])
    return {
        "candidate_id": person["candidate_id"],
        "name": full_name(person),
        "rank": person["rank"] and f"{person['rank']} of {person['squad_size']}",
        "was": earlier["rank"] and f"{earlier['rank']} of {earlier['squad_size']}",
        "assessment": form.get("assessment"),
        "raters": person["raters"],
        "factor": person["factor"],
        "why": next((reason for reason, holds in reasons.items() if holds), None),
        "concerns": [matter["what"] for matter in matters],
        "to_raise": [theme for theme in themes if theme["side"] == "negative"][:MOST_TO_RAISE],
        "to_credit": [theme for theme in themes if theme["side"] == "positive"][:1],
        "since": [[heading, since[heading]] for heading in (PERSISTS, IMPROVED) if heading in since],
        "goals": form.get("goals", []),
        "actions": actions,
        "order": [*(not holds for holds in reasons.values()), -(place or 0), person["factor"] or 1, full_name(person)],
    }


def _place(standing: Row) -> Fraction:
    return Fraction(standing["rank"], standing["squad_size"])
