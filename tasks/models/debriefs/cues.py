"""Phrases that say outright that something is a point. The network alone passes over the barest of them."""

import re

import numpy as np

from .mentions import DECISION, TO_IMPROVE, WENT_WELL, WORDINGS

_VERY = r"(?:(?:really|very|pretty|so) )?"
_OUTRIGHT = {
    DECISION: r"we(?:'ve| have)? (?:all )?(?:decided|agreed)|(?:let's|we'll|we're|we will|we are) go(?:ing)? with"
    r"|from now on|(?:it's|that's) (?:decided|settled)|the decision is",
    WENT_WELL: rf"(?:went|worked|did) {_VERY}(?:well|great|smoothly)|(?:was|were) {_VERY}(?:good|great|solid|excellent"
    r"|outstanding|strong)|(?:good|great) job (?:of|with|on)",
    TO_IMPROVE: r"(?:need|have|got) to (?:improve|get better|be better|do better|work on)|(?:should|could) improve"
    r"|(?:we|i) should(?:n't)? have|went (?:wrong|badly)|needs? (?:work|improvement)"
    r"|the (?:biggest |main )?problem was",
}
_ASKED = {
    WENT_WELL: r"what (?:else )?(?:went|worked|did we do) well|what worked|sustains?",
    TO_IMPROVE: r"what (?:else )?(?:went wrong|didn't (?:work|go well))|what happened (?:at|on|to|with)|improves?"
    r"|do better",
}
_AROUND, _ANSWERS, _SHORT_ANSWER = 8, 3, 8
_ODDS = 2.0


def cue_scores(passages: list[list[str]]) -> list[np.ndarray]:
    """For each passage's words, in lower case, the log odds to add to each kind of wording."""
    scores, asked, answers_left = [], None, 0
    for words in passages:
        own = np.zeros((len(words), len(WORDINGS)))
        if asked and answers_left > 0 and len(words) <= _SHORT_ANSWER and "?" not in words:
            own[:, asked] = _ODDS
        if asked == TO_IMPROVE and answers_left == _ANSWERS:
            own[:, WENT_WELL] = -_ODDS
        answers_left -= 1
        for first, stop in _sentences(words):
            text = " ".join(words[first:stop]).replace("’", "'")
            if question := next(
                (kind for kind, cue in _ASKED.items() if re.search(rf"\b(?:{cue})\b.*\?$", text)), None
            ):
                asked, answers_left = question, _ANSWERS
            for kind, cue in _OUTRIGHT.items() if not text.endswith("?") else ():
                for match in re.finditer(rf"\b(?:{cue})\b", text):
                    at = first + text.count(" ", 0, match.start())
                    own[max(first, at - _AROUND) : min(stop, at + match[0].count(" ") + _AROUND), kind] = _ODDS
        scores.append(own)
    return scores


def _sentences(words: list[str]) -> list[tuple[int, int]]:
    ends = [at for at, word in enumerate(words, 1) if word in ".?!" or at == len(words)]
    return list(zip([0, *ends], ends, strict=False))
