"""Finds the questions in a talk that plainly got no answer.

An answer seldom repeats its question's words, so unrelated words prove nothing. A question counts only if all that
follows it is shrugs and fillers, until someone changes the subject or the talk ends; or if it asks for a time or an
amount, and none is given.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..text.ngrams import term, words
from ..text.sentences import split_sentences

_FILLER = r"u[hm]+|h?m+|erm?|ah|oh|huh|so|well|and|but|now|hey|wait|sorry|guys|folks|also|honestly|actually"
_ASSENT = r"ok(?:ay)?|'kay|all ?right|right|yeah|yes|yep|good|great|fine|cool"
_HUMMED_YES = re.compile(r"mm-?hmm|uh-huh")
_OPENING = rf"(?:(?:{_FILLER}|{_ASSENT})\b\W*)*+"
_ASKS = re.compile(
    rf"{_OPENING}(?:[\w ]{{2,25}}[,:] )?(?:(?P<open>wh(?:o|ose|at|en|ere|y|ich)|how|(?:does )?any(?:one|body) knows?)"
    r"|(?:is|are|was|were|do|does|did|has|have|should|can|could|will|would)(?= )|any(?:one|body))\b.*\?"
)
# An order, a proposal, or the chair's call for more: silence answers these.
_NEEDS_NO_ANSWER = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|i)|why (?:don't|not)|(?:how|what) about|who (?:knows|cares)|shall we"
    r"|any(?:thing|one|body)? (?:else|other|more|further)|what else|questions|objections?|comments|make sense|ready"
    r"|hear me|see (?:my|the) screen|good (?:with|to)|every(?:one|body)|you know\?|, (?:right|okay|yeah|no)\?)(?!\w)"
)
_SHRUG = (
    r"(?:i |i've |i have |i'm )?(?:no (?:idea|clue)|(?:really )?(?:don't|do not) (?:really )?know|dunno|not sure)"
    r"|(?:that's a )?good question|beats me|who knows|any(?:one|body)|no ?(?:one|body)(?= ?\?)|me neither"
)
_SAYS_NOTHING = re.compile(rf"\W*(?:(?:{_SHRUG}|{_FILLER}|sir|ma'am)\b\W*)*+")
_ONLY_ASSENT = re.compile(rf"\W*(?:(?:{_SHRUG}|{_FILLER}|{_ASSENT})\b\W*)*+")
_MOVES_ON = re.compile(
    rf"{_OPENING}(?:anyways?|moving (?:on|along)|(?:let's|we should|we need to|we'll) (?:just )?(?:move (?:on|along)"
    r"|keep (?:going|moving)|(?:come|get|circle) back to|park|table|talk about|wrap)|next(?: up| item| topic| thing"
    r"| point| on|[,:.])|on ?to the next|on another (?:note|topic)|what else|anything else|last (?:thing|item)"
    r"|(?:that's|that is) (?:all|it) for|we're (?:out of time|done)|thanks,? (?:every|all|guys)|dismissed"
    r"|by the way|unrelated)"
)
_ASKS_FOR_A_FIGURE = re.compile(r"\b(?:when(?:'s| is| are| do| does| will)|what time|how (?:many|much|long))\b")
_MAY_GIVE_A_FIGURE = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|dozen|zero"
    r"|no(?:ne|t|thing|body)?|never|\w+n't|all|both|most|some|every\w*|few|couple|lots?|half|enough|\w*days?|tomorrow"
    r"|tonight|now|already|noon|dawn|dusk|week\w*|months?|years?|after\w*|before|when\w*|soon|early|late\w*|morning"
    r"|evening|\w*night|minutes?|hours?|by|until|once|depends|about|as|first|last|next|it|that|they|ask|check)\b"
)
_POINTS_BACK = re.compile(r"\b(?:it|that|those|this|these|they|them|there|he|she|him|her|you|your|ones?|mean|which)\b")
_VAGUE_WORDS = """anyone anybody anything someone somebody something thing know think going gonna get got want need say
    mean like actually really even yeah okay um uh well right guys one else now still"""
_VAGUE = frozenset(map(term, _VAGUE_WORDS.split()))
_FEWEST_WORDS, _NEARBY_SENTENCES, _ANSWERING_SENTENCES = 4, 8, 3


class Question(NamedTuple):
    turn: int
    text: str


class _Sentence(NamedTuple):
    turn: int
    speaker: str | None
    text: str
    plain: str


def unanswered_questions(turns: Sequence[dict[str, Any]]) -> list[Question]:
    """In the order asked. Where speakers are not named, an answer cannot be told from the asker going on."""
    said = [
        _Sentence(turn["turn"], turn["speaker"], text, _HUMMED_YES.sub("yeah", text.lower().replace("’", "'")))
        for turn in turns
        for text in split_sentences(turn["text"])
    ]
    if len({sentence.speaker for sentence in said} - {None}) < 2:
        return []
    found: list[_Sentence] = []
    for at, sentence in enumerate(said):
        if (
            _is_asked_in_vain(sentence, said, at)
            and not _is_taken_up(sentence, said[at + 1 :])
            and not any(_is_about(_subject(earlier), sentence) for earlier in found)
        ):
            found.append(sentence)
    return [Question(sentence.turn, sentence.text) for sentence in found]


def _is_question(sentence: _Sentence) -> bool:
    return (
        sentence.speaker is not None
        and bool(_ASKS.fullmatch(sentence.plain))
        and not _NEEDS_NO_ANSWER.search(sentence.plain)
        and len(sentence.plain.split()) >= _FEWEST_WORDS
        and bool(_subject(sentence))
    )


def _is_dropped(question: _Sentence, said: list[_Sentence], at: int) -> bool:
    asked = _ASKS.fullmatch(question.plain)
    for place, later in enumerate(said[at + 1 : at + 1 + _NEARBY_SENTENCES], at + 1):
        by_asker = later.speaker == question.speaker
        if _MOVES_ON.match(later.plain):
            return True
        # "Okay" answers "Do we leave at six?", but not "When do we leave?".
        is_empty = _ONLY_ASSENT if by_asker or (asked and asked["open"]) else _SAYS_NOTHING
        if not is_empty.fullmatch(later.plain):
            replies = said[place : place + _ANSWERING_SENTENCES]
            return not by_asker and (_asks_something_else(later) or _lacks_its_figure(question, replies))
    # A recorder that stops on a question may have missed the answer, and small talk is often the last thing it hears.
    return at + 1 < len(said) <= at + 1 + _NEARBY_SENTENCES and len(_subject(question)) > 2


def _asks_something_else(sentence: _Sentence) -> bool:
    """Not "Which one?" or "Did you ask them?", which take the question up."""
    return _is_question(sentence) and len(_subject(sentence)) > 1 and not _POINTS_BACK.search(sentence.plain)


def _lacks_its_figure(question: _Sentence, replies: list[_Sentence]) -> bool:
    """A short reply, such as "At chow", may name a time in a way that no list has."""
    return (
        bool(_ASKS_FOR_A_FIGURE.search(question.plain))
        and len(replies[0].plain.split()) > _FEWEST_WORDS
        and not any(_MAY_GIVE_A_FIGURE.search(reply.plain) for reply in replies)
    )


def _is_taken_up(question: _Sentence, later: list[_Sentence]) -> bool:
    """Whether someone else touches its subject soon after, or anyone comes back to it."""
    subject = _subject(question)
    soon = (sentence for sentence in later[:_NEARBY_SENTENCES] if sentence.speaker != question.speaker)
    return any(subject & _subject(sentence) for sentence in soon) or any(
        _is_about(subject, sentence) and not _is_asked_in_vain(sentence, later, at) for at, sentence in enumerate(later)
    )


def _is_asked_in_vain(sentence: _Sentence, said: list[_Sentence], at: int) -> bool:
    return _is_question(sentence) and _is_dropped(sentence, said, at)


def _is_about(subject: set[str], sentence: _Sentence) -> bool:
    return len(subject & _subject(sentence)) >= max(len(subject) / 2, min(len(subject), 2))


def _subject(sentence: _Sentence) -> set[str]:
    return {term(word) for word in words(sentence.plain)} - _VAGUE - {"", "not"}
