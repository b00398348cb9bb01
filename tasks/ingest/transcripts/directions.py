"""Stage directions, such as "[laughter]", which are neither speech nor speakers."""

import re

_SOUND = re.compile(
    r"laugh(s|ing|ter)?|(chuckl|giggl|sneez|mumbl|paus|continu)(e[sd]?|ing)|clap(s|ping)?|sniff(s|les|ling)?|nod(s|ding)"
    r"|(cough|sigh|groan|gasp|cheer|whisper|shout|yell|murmur|yawn|scoff|grunt|beep|interrupt|chatter|knock)(s|ing)?"
    r"|applause|music|silence|noises?|static|throat|cross-?talk|overlapping|blank_audio|inaudible|unintelligible"
    r"|indistinct|ringing|buzz(es|ing)|slams|opens|closes|shrugs|typing|singing|cont['’]?d|v\.o|o\.s"
    r"|sarcastic(ally)?|quietly"
)
_OF_A_SOUND = re.compile(
    r"a|all|and|audience|background|both|brief|clear(s|ing)|crowd|door|everyone|general|group|in|light|long|loud(ly)?"
    r"|nervous(ly)?|phone|play(s|ing)|radio|rings|short|soft(ly)?|some|speech|the|upbeat|voices|[\d:]+"
)
_WORD = re.compile(r"[\w'’:-]+(?:\.\w)?")
_SET_APART = re.compile(r"\[[^\[\]]{1,80}\]|\([^()]{1,80}\)|(?<![\w*])\*[^*]{1,80}\*|[♪♫]+")
# Inside a sentence, such a mark shows the reader that words are missing.
_WORDS_MISSING = re.compile(r"inaudible|unintelligible|indistinct", re.IGNORECASE)


def is_direction(marked: str) -> bool:
    """Whether text in brackets or stars tells of a sound. Speech may be in round ones too: "(the music was loud)"."""
    words = _WORD.findall(marked.lower())
    others = [word for word in words if not _SOUND.fullmatch(word)]
    if len(others) == len(words):
        return marked[0] in "♪♫"
    # "(Brandt coughs)", but not the speaker "(Ana Music)".
    is_short_note = len(words) == 2 and words[-1] not in others and words[-1] in marked
    return marked[0] == "[" or is_short_note or all(map(_OF_A_SOUND.fullmatch, others))


def after_directions(line: str) -> str:
    """The line from where a speaker's label may start."""
    at = 0
    while (marked := _SET_APART.match(line, at)) and is_direction(marked[0]):
        at = marked.end() + line.startswith(" ", marked.end())
    return line[at:]


def without_directions(line: str) -> str:
    if not _SET_APART.search(line):
        return line
    if not after_directions(line).strip(" .") or (line[0] == "[" and _SET_APART.fullmatch(line)):
        return ""
    return _SET_APART.sub(
        lambda marked: "" if is_direction(marked[0]) and not _WORDS_MISSING.search(marked[0]) else marked[0], line
    )
