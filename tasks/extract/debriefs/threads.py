"""What a thread comes to by the end of the talk."""

from collections import Counter
from collections.abc import Iterable

from ...models.debriefs.mentions import ACCEPTS, ASSIGNS, CANCELS, DEADLINE, DECLINES, REPLY, WORDINGS
from ...models.debriefs.reader import Step, Thread
from ...models.debriefs.script import NOBODY, Script

_SURE_LINK, _CALLED_OFF = 0.5, 0.3
_SURENESS = 3
_HAND_OVER = 0.85  # How much of an earlier claim a sure later one takes away.


def wordings(thread: Thread) -> list[Step]:
    return [step for step in thread.steps if step.mention.kind in WORDINGS]


def clearest(thread: Thread) -> Step:
    return max(wordings(thread), key=lambda step: step.clarity + 3 * step.mention.strength)


def confidence(thread: Thread) -> float:
    """Its strongest wording, raised by whatever else is said of it."""
    strongest = max(wordings(thread), key=lambda step: step.mention.strength)
    doubt = 1 - strongest.mention.strength
    for step in thread.steps:
        if step is not strongest:
            doubt *= 1 - 0.4 * step.mention.strength * step.belongs
    return 1 - doubt


def is_called_off(thread: Thread) -> bool:
    """Cancelled, and not taken up again."""
    called_off = False
    for step in thread.steps:
        if step.does[CANCELS] * (1 - step.does[ASSIGNS]) * step.belongs > _CALLED_OFF:
            called_off = True
        elif step.mention.kind != DEADLINE and _weight(step) * sum(step.owners.values()) > 0.7:
            called_off = False
    return called_off


def owner(script: Script, thread: Thread) -> str | None:
    """Whoever it was last put on, unless they declined."""
    claims: dict[str, float] = {}
    for step in thread.steps:
        weight, speaker = _weight(step), script.passages[step.mention.passage].speaker
        # Taking a task from its owner needs a sure word.
        sureness = _SURENESS if max(claims.values(), default=0) > 0.5 else 1
        owners = {name: chance**sureness for name, chance in step.owners.items()}
        kept = 1 - _HAND_OVER * weight * sum(owners.values())
        claims = {name: claim * kept for name, claim in claims.items()}
        if speaker != NOBODY and script.speakers[speaker] in claims:
            claims[script.speakers[speaker]] *= 1 - step.does[DECLINES] * weight
        claims = dict(Counter(claims) + Counter({name: chance * weight for name, chance in owners.items()}))
    return max((name for name in claims if claims[name] > 0.25), key=claims.__getitem__, default=None)


def deadline(thread: Thread) -> Step | None:
    """The last one said."""
    said = [step for step in thread.steps if step.mention.kind == DEADLINE]
    return max(reversed(said), key=lambda step: _weight(step) > _SURE_LINK, default=None)


def is_agreed(thread: Thread) -> bool:
    return any(step.mention.kind == REPLY and step.does[ACCEPTS] > 0.4 for step in thread.steps)


def turns_of(script: Script, steps: Iterable[Step]) -> set[int]:
    return {script.passages[step.mention.passage].turn for step in steps}


def _weight(step: Step) -> float:
    return step.mention.strength * step.belongs
