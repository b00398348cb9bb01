"""What the next few turns add to a task. The reader often fails to link a bare "yes" or "Saturday"."""

import re
from collections.abc import Iterator

from ...models.debriefs.reader import Thread
from ...models.debriefs.script import NOBODY, Passage, Script

_NEAR = 5  # Passages.
_YES = re.compile(
    r"(?:(?:oh|um|uh),? )?(?:ye(?:s|ah|p)|yup|sure|ok(?:ay)?|all ?right|roger|aye|wilco|copy|(?:will|can) do|got it"
    r"|on it|understood|perfect|great|good|awesome|thank(?:s| you)|please do|deal|do (?:it|that)"
    r"|(?:that |sounds )?(?:works|good|great))\b(?!.*(?:\?$|\b(?:but|no|not|can['’]?t)\b))",
    re.IGNORECASE,
)


def gets_a_yes(script: Script, thread: Thread, owner: str | None) -> bool:
    """Said straight after a part of it, by its owner to someone else or the other way round."""
    for at in {step.mention.passage for step in thread.steps if step.mention.passage + 1 < len(script.passages)}:
        said, answer = script.passages[at : at + 2]
        between = {_name(script, said), _name(script, answer)}
        if len(between) == 2 and (owner in between or owner not in script.speakers) and _YES.match(answer.text):
            return True
    return False


def passages_after(script: Script, thread: Thread, owner: str | None, raised: set[int]) -> Iterator[Passage]:
    """What its owner, and whoever set it, go on to say before another task comes up. Tasks do so in `raised`."""
    first, last = thread.steps[0].mention.passage, thread.steps[-1].mention.passage
    parties = {owner, _name(script, script.passages[first])}
    own = {step.mention.passage for step in thread.steps}
    for at in range(first, min(last + _NEAR + 1, len(script.passages))):
        if at in raised and at not in own:
            return
        if _name(script, script.passages[at]) in parties:
            yield script.passages[at]


def _name(script: Script, passage: Passage) -> str | None:
    return None if passage.speaker == NOBODY else script.speakers[passage.speaker]
