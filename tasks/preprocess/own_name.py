"""Turn the rated candidate's name into "SNC", and leave the words that only look like it ("gives his best")."""

import re
from functools import lru_cache

from ..text.lexicon import load_lexicon
from ..text.writing import CANDIDATE_TITLES, STAFF_TITLES, WORD, fold_name, is_shouted, starts_sentence

SUBJECT = "SNC"

_TITLE_BEFORE = re.compile(rf"\b(?:(?:officer )?(?:{CANDIDATE_TITLES})\.? )+$", re.IGNORECASE)
_STAFF_BEFORE = re.compile(rf"\b(?:{STAFF_TITLES})\.? $", re.IGNORECASE)
_DETERMINER_BEFORE = re.compile(
    r"\b(?:the|an?|any|every|each|one|no|only|other|another|his|her|their) $", re.IGNORECASE
)
_CLAUSE_BEFORE = re.compile(r"(?:[,;]|\b(?:and|but|when|whenever|if|because|while|think|once|until|since)) $", re.I)
_CAPITALISED_BEFORE = re.compile(r"[\w,] [A-Z][a-z]+ $")
_CAPITALISED_AFTER = re.compile(r" [A-Z][a-z]|-\w")
# Only verbs that cannot be a noun or an adjective there: "Long hikes", "Best scores" and "Best kept" name nobody.
_VERB_AFTER = re.compile(
    r""" \s (?: (?:always|never|often|sometimes|usually|just|also|still|\w+ly) \s )?
    (?: (?:is|was|has|had|does|did|could|would|should) (?:n'?t)? | can (?:not|'?t)? | will | won'?t | must | needs
      | seems | tends | knows | gets | got | gives | gave | takes | took | makes | keeps | goes | went | helps | helped
      | tries | tried | leads | stays | shows | struggles | struggled | fails | lacks | brings | puts | speaks | says
      | tells | thinks | listens | treats | carries | volunteers | freezes | froze | falls | fell | forgets | forgot
      | waits | refuses | loses | asks | lets | holds | sets | becomes | comes | came | cares | motivates | encourages
      | complains | hesitates | ran
      | (?:runs|works|talks|acts|looks|steps|stands) \s (?:well|hard|fast|up|out|over|like|too|the|to)
    ) \b""",
    re.IGNORECASE | re.VERBOSE,
)
_SUFFIX = re.compile(r",? (?:jr|sr|ii|iii|iv)\.?$", re.IGNORECASE)


def replace_own_name(text: str, first_name: str, last_name: str) -> str:
    pattern = _name_pattern(first_name, last_name)
    folded = text.lower() if text.isascii() else "".join(fold_name(c)[:1] or c for c in text)
    found = list(pattern.finditer(folded)) if pattern else []
    caseless = bool(found) and (is_shouted(text) or text.islower())
    for name in reversed(found):
        start, end = name.span()
        before, written, after = text[max(start - 40, 0) : start], text[start:end], text[end : end + 40]
        title = _TITLE_BEFORE.search(before)
        if title and _DETERMINER_BEFORE.search(before[: title.start()]) and not written.istitle():
            title = None
        if not _STAFF_BEFORE.search(before) and (title or _is_name(written, before, after, caseless)):
            text = text[: start - len(title[0] if title else "")] + SUBJECT + text[end:]
    return text


def _is_name(written: str, before: str, after: str, caseless: bool) -> bool:
    lexicon, word = load_lexicon(), written.lower()
    if lexicon.zipf.get(word, 0) < 2 and word not in lexicon.jargon:
        return True
    if _DETERMINER_BEFORE.search(before):
        return False
    opens = starts_sentence(before)
    if written.istitle() and not (opens or caseless):
        return not (_CAPITALISED_BEFORE.search(before) or _CAPITALISED_AFTER.match(after))
    if after[:2].lower() == "'s":
        return opens or caseless
    return bool((opens or _CLAUSE_BEFORE.search(before)) and _VERB_AFTER.match(after))


@lru_cache(maxsize=256)
def _name_pattern(first_name: str, last_name: str) -> re.Pattern[str] | None:
    """The whole name or either part, in folded text, however its apostrophes, hyphens and spaces are typed."""
    first, last = (
        "[-' ]?".join(re.escape(fold_name(part)) for part in WORD.findall(re.sub("['’]", " ", _SUFFIX.sub("", name))))
        for name in (first_name, last_name)
    )
    names = [name for name in (first and last and f"{first} {last}", last, first) if len(name) > 1]
    return re.compile(rf"(?<![\w'-])(?:{'|'.join(names)})(?!\w|'(?!s\b)\w)") if names else None
