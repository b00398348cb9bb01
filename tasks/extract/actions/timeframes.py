"""The words that say when a task is due."""

import re

from ...models.actions.words import MONTHS, NUMBERS, WEEKDAYS

ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh"),
    *("twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth"),
    "twentieth",
)
NUMBER = rf"(?:\d+|(?:twenty|thirty|forty|seventy)(?:[- ](?:{'|'.join(NUMBERS[1:10])}))?|{'|'.join(NUMBERS[::-1])})"
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty|thirty)[- ](?:{'|'.join(ORDINALS[:9])})|thirtieth|{'|'.join(ORDINALS)})"
MONTH = f"(?:{'|'.join(MONTHS)})"
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
SPAN = rf"(?:an?|{NUMBER}|a couple(?: of)?|a few|half an) (?:minute|hour|day|week|month)s?"

_BY = r"(?:by|before|until|till|no later than|not later than|nlt|prior to|ahead of|in time for)"
_PART = "(?:morning|afternoon|evening|night)"
_ROUTINE = (
    "(?:chow|breakfast|lunch|dinner|supper|lights[- ]out|taps|reveille|formation|muster|pt|class|practice|rehearsal"
    "|training|inspection|study hall|liberty|libo|shift|stand-?up|meeting|session|drill|brief"
    "|sick call|work|school|service|study hour|turn-?in|watch)"
)
_CLOCK = (
    rf"(?:noon|midnight|(?:zero|oh)[- ]{NUMBER}(?:[- ](?:hundred|thirty))?|{NUMBER}[- ](?:hundred|thirty|o'?clock)"
    r"|\d\d?(?::\d\d)? ?[ap]\.?m\b|\d\d?:\d\d|[012]\d[0-5]\d)"
)
_ENDS = r"(?=\s*(?:[.,?!;]|$)| (?:at|and|so|if|then|please|tomorrow|tonight|today|on|sharp|okay|this|next)\b)"
_DAY = (
    rf"(?:(?:the )?day after tomorrow|(?:a week from )?(?:today|tomorrow|(?:(?:this coming|this|next) )?{WEEKDAY})"
    rf"(?:['’]?s(?: (?!{_PART})\w+)?)?(?: (?:{_PART}|lunch(?:time)?))?(?: the {ORDINAL})?|tonight"
    rf"|this (?:afternoon|evening|sprint)"
    rf"|(?:early |later )?(?:this|next) (?:week(?:end)?|month|quarter)|{MONTH} (?:the )?(?:{ORDINAL}|\d\d?)"
    rf"|(?:the )?{ORDINAL} of (?:{MONTH}|the month)|\d\d? {MONTH}|\d{{4}}-\d\d-\d\d"
    rf"|(?:the )?week after next|(?:the )?(?:end|middle|start) of (?:the |this |next |my "
    rf"|your )?(?:day|week|month|shift|sprint|quarter|{MONTH})|close of business|cob|eod)"
)
_PIECE = (
    rf"(?:(?:(?:{_BY}|on|starting|at|over|through) )?{_DAY}|(?:{_BY}|at|around) {_CLOCK}"
    rf"|{_CLOCK}(?= {_DAY}|[.,?]|$)"
    rf"|(?:{_BY}|at) {NUMBER}{_ENDS}|(?:{_BY}|on) the {ORDINAL}{_ENDS}|(?:{_BY}|over|on|at) the weekend"
    rf"|(?:right |straight )?(?:{_BY}|after|at|during) (?:(?:the|our) )?(?:next )?(?:{_PART} |{MONTH} )?{_ROUTINE}"
    rf"|for (?:the |our )?next {_ROUTINE}|(?:in|within|inside|for the next|over the next) {SPAN}"
    rf"|{SPAN} from (?:now|today)"
    rf"|first thing|(?:in the|by) morning|(?:every|each) (?:day|week|{_PART}|{WEEKDAY})|the (?:day"
    rf"|night) before(?: we \w+)?"
    rf"|(?:right |straight )?after this{_ENDS}|asap|as soon as possible|right away|{_BY} {MONTH}|at the latest)"
)
_TIME = re.compile(rf"\b{_PIECE}(?:,? (?:of )?{_PIECE})*\b", re.IGNORECASE)
# Weaker: an event whose day the words do not give.
_EVENT = re.compile(
    r"\b(?:(?:before|prior to|ahead of|in time for|by the time|as soon as|(?:by|at|for)(?= (?:the|our) next)"
    r"|(?:when|once|after)(?= (?:we|i|you) (?:get|are|finish|break)))"
    r"(?: (?!(?:and|so|but|because|okay|please|if)\b)[\w'’]+){2,4}|from now on|going forward)",
    re.IGNORECASE,
)
_DEADLINE = re.compile(rf"\b{_BY}\b", re.IGNORECASE)
_NAMES_DAY = re.compile(rf"\b{_DAY}\b", re.IGNORECASE)
_DANGLING = re.compile(r"(?: (?:the|a|at|to|of|for|in|on|with|i|we|you))+$", re.IGNORECASE)
_GONE = re.compile(r"\b(?:last|since|yesterday['’]?s?) $", re.IGNORECASE)
_OF_TIME = re.compile(
    rf"\b(?:{_BY}|after|when(?:ever)?|once|while|during|soon|now|next|every|daily|weekly|{ORDINAL}|{MONTH}|{_ROUTINE}"
    rf"|{_PART}|{_CLOCK}|{_DAY}|minute|hour|day|week(?:end)?|month|term|semester|year|time|o'?clock)s?\b",
    re.IGNORECASE,
)


def speaks_of_time(words: str) -> bool:
    return bool(_OF_TIME.search(words) or find_timeframe(words))


def find_timeframe(text: str) -> str | None:
    """The speaker's own words. A deadline wins over any other time, then one that names a day, then the last said."""
    times = [
        match[0]
        for match in _TIME.finditer(text)
        if not _GONE.search(text, max(0, match.start() - 12), match.start()) and match[0].lower() != "at the latest"
    ]
    if times:
        return max(reversed(times), key=lambda words: (bool(_DEADLINE.search(words)), bool(_NAMES_DAY.search(words))))
    event = _EVENT.search(text)
    return _DANGLING.sub("", event[0]) if event else None
