"""The words that staff and survey tools use for each column."""

import re
import unicodedata
from functools import lru_cache

from ....schemas.questions import Question

IGNORE = "ignore"
# A column that answers one of the rubric's own questions is named by one of these and the question's key.
SCALE, TEXT = "scale:", "text:"
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")

_PERSON = "(candidate|student|cadet|member|peer|squadmate|person|team ?mate|(team|group) member)"
_ID = "(id|id (number|no)|number|no|edipi|dod id)"
_EMAIL = "(e ?mail|e ?mail address)"
_LAST, _FIRST = "(last ?name|last|surname|family name|l ?name)", "(first ?name|first|given names?|forenames?|f ?name)"
_RATER = f"(rater|evaluator|reviewer|assessor|ranker|respondent|author|writer|your|(rating|evaluating) {_PERSON})"
_RATED = "(rated|evaluated|reviewed|assessed|ranked)"
_RATEE = (
    f"(ratee|evaluatee|reviewee|assessee|peer|squadmate|team ?mate|{_RATED}( {_PERSON})?|{_PERSON} (being )?{_RATED})"
)
_NUMBERED = "( (number|no|name))?"

TRANSCRIPT_HEADERS = {
    "transcript_id": "transcript( id| name)?|(meeting|conversation|session) id",
    "team_id": "team( id| name)?",
    "turn": "turn( number| no| id)?",
    "speaker": "speaker( name| id)?",
    "text": "text|utterance",
    "start_s": "start( s| seconds)?",
    "end_s": "end( s| seconds)?",
    "tags": "tags?",
    "kind": "kind",
    "score": "(team )?score",
    "condition": "condition",
}

# A column's clean name, and the headers that mean it once they are in `header_key`'s form. The first match holds.
HEADERS = {
    "rater_id": f"{_RATER}( {_PERSON})? {_ID}",
    "rater_email": f"{_RATER} {_EMAIL}",
    "rater_last_name": f"{_RATER} {_LAST}",
    "rater_first_name": f"{_RATER} {_FIRST}",
    "rater": f"{_RATER}( (full )?name)?|name of {_RATER}|({_RATED}|submitted|completed|written) by|from|who are you"
    "|(what is|(please )?(select|choose|enter|pick|type)) your (own |full )?name",
    "ratee_id": f"{_RATEE} {_ID}",
    "ratee_email": f"{_RATEE} {_EMAIL}",
    "ratee_last_name": f"{_RATEE} {_LAST}",
    "ratee_first_name": f"{_RATEE} {_FIRST}",
    "ratee": f"(name of (the )?)?{_RATEE}( (full )?name)?|about"
    f"|(whom?|which {_PERSON}|{_PERSON}) (are you|you are) (rating|evaluating|reviewing|assessing)",
    "candidate_id": f"{_PERSON} {_ID}|(service|roster) (number|no)|edipi|dod id( number)?",
    "id": "id( number| no)?",
    "last_name": f"({_PERSON} |recipient )?{_LAST}",
    "first_name": f"({_PERSON} |recipient )?{_FIRST}",
    "preferred_name": "(preferred|chosen)( first| given)? name|nick ?name|goes by|known as",
    "candidate": f"{_PERSON}( name)?",
    "name": "(full )?name( last first( mi?)?)?",
    "email": f"({_PERSON} |recipient )?{_EMAIL}|user ?name",
    "reference": "external (data )?reference",
    "company": f"(company|co|coy){_NUMBERED}",
    "platoon": f"(platoon|plt|pltn|pl){_NUMBERED}",
    "squad": f"(squad|sqd|sq){_NUMBERED}",
    "status": "((candidate|training|roster|enrol?lment) )?status|response type",
    "cycle": f"(training )?cycle{_NUMBERED}",
    "iteration": f"(from |(peer )?eval(uation)? )?(iteration|iter|round){_NUMBERED}|(peer )?eval(uation)? period",
    "rank": "((overall|squad|peer) )?(rank|ranking|rank order)( in (the )?squad| given)?|place|standing",
    "assessment": "(overall )?(assessment|rating|evaluation|mark)( of performance)?|overall( performance)?|standards?",
    "submitted_at": "submitted( at| on)?|time ?stamp|completion time|completed (at|on)|end date|date submitted"
    "|submission (date|time)|submit date|date (and )?time",
    "modified_at": "last modified( time)?",
    "recorded_at": "recorded date|date",
    "finished": "finished",
    "channel": "distribution channel",
    "whereabouts": "ip|ip ?addr(ess)?|(location |geo ?)?(latitude|longitude)|lat|lng|(geo ?)?location( accuracy| data)?"
    "|geo ?ip( .*)?|gps( .*)?",
    IGNORE: "start (date|time)|progress|duration( in seconds)?|response ?id|user language|total points|quiz feedback"
    "|no|number|row|line|mi|middle (name|initial)|rank (of|and) name|response set|.+ display order( .+)?",
    **TRANSCRIPT_HEADERS,
}
_HEADER = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in HEADERS.items()))
RANK_QUESTION = re.compile(
    r"(please )?(rank|order) (your|the|this|these|each|all|every\w*|squad\w*|from|\d+ (is|to))\b.*"
)

_SIDE_WORDS = {
    **dict.fromkeys(("positive", "pos", "strength", "strengths", "strongest", "good", "best"), "positive"),
    **dict.fromkeys(("negative", "neg", "weakness", "weaknesses", "weakest", "bad", "worst"), "negative"),
}
_TRAIT_WORDS = {"trait", "traits", "attribute", "quality"}
_REMARK_WORDS = {
    "remark",
    "remarks",
    "comment",
    "comments",
    "justification",
    "explanation",
    "explain",
    "example",
    "why",
}
_SLOT_NUMBERS = {word: n for n, ordinal in enumerate(ORDINALS, 1) for word in (ordinal, str(n))}
_SLOT_FILLERS = {"leadership", "for", "on", "of", "the", "no", "number", "st", "nd", "rd", "th"}
SLOT = re.compile(r"(positive|negative)_(trait|remark)_([1-9])")


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Lower-case words and numbers: "Rater'sID#2" is "rater id 2"."""
    text = re.sub(r"['’]s(?![a-z])", " ", unicodedata.normalize("NFKC", header))
    return " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold()))


@lru_cache(maxsize=4096)
def clean_name(key: str) -> str | None:
    """The column that a header means. A slot's side or number is "?" where the header leaves it out."""
    match = _HEADER.fullmatch(key)
    return match.lastgroup if match else _slot_name(set(key.split()) - _SLOT_FILLERS)


def _slot_name(words: set[str]) -> str | None:
    sides = {_SIDE_WORDS[word] for word in words if word in _SIDE_WORDS}
    numbers = {_SLOT_NUMBERS[word] for word in words if word in _SLOT_NUMBERS}
    if len(sides) > 1 or len(numbers) > 1 or words.difference(_SIDE_WORDS, _SLOT_NUMBERS, _TRAIT_WORDS, _REMARK_WORDS):
        return None
    if words & _REMARK_WORDS:
        part = "remark"
    elif words & _TRAIT_WORDS or (sides and numbers):
        part = "trait"
    else:
        return None
    return f"{min(sides, default='?')}_{part}_{min(numbers, default='?')}"


def is_answer(name: str | None) -> bool:
    return name in ("rank", "assessment") or bool(name and (SLOT.fullmatch(name) or name.startswith((SCALE, TEXT))))


def is_prose(name: str | None) -> bool:
    return bool(name and (name.startswith(TEXT) or ((slot := SLOT.fullmatch(name)) and slot[2] == "remark")))


def answer_name(question: Question) -> str:
    """The name of the columns that answer a question of any kind but traits."""
    names = {"ranking": "rank", "mark": "assessment", "scale": SCALE + question.key, "text": TEXT + question.key}
    return names[question.kind]


def side_named(header: str) -> str | None:
    """The side that a header over several columns names, as "Positive traits" does."""
    sides = {_SIDE_WORDS[word] for word in header_key(header).split() if word in _SIDE_WORDS}
    return sides.pop() if len(sides) == 1 else None
