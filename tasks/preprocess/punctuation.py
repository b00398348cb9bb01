"""Level a writer's marks: emoji, line breaks, spacing, runs of stops, laughter and signatures."""

import re
import unicodedata
from collections.abc import Callable, Container

from ..text.lexicon import load_lexicon
from ..text.writing import WORD, fold_name, is_shouted

_PLAIN = re.compile(r"[A-Za-z0-9'-]+(?:[.,]? [A-Za-z0-9][A-Za-z0-9'-]*)*\.?")
_TYPOGRAPHY = str.maketrans("‘’´“”", "'''\"\"", "\u200b\ufeff\u00ad") | {ord("…"): "..."}
_EMOJI = re.compile("(?:[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u2b55][\ufe0f\u200d]*)+|[\x00-\x08\x0e-\x1f\x7f]")
_EMOTICON = re.compile(r"(?:(?<!\S)(?:[:;]'?-?(?:[()]+|[DPp/|])|=\)|<3|[xX]D|\^_?\^|-_-)|(?<=[a-z.!]):\)+)(?![^\s.!,])")
_ASIDES = ("lol", "lmao", "smh", "tbh", "ngl", "imo", "imho")
_ASIDE = re.compile(rf",? ?\b(?:{'|'.join(_ASIDES)}|haha[ha]*)\b,?", re.IGNORECASE)
_SIGN_OFF = re.compile(r"(?<=[.!?,])\s*(?:v/r|r/s|(?:very )?respectfully,|sincerely,|signed[,:])[^.!?]{0,30}\.?$", re.I)
_LAST_WORDS = re.compile(r"(?:(?P<dash>\s[-~–—]+ ?|(?<=[.!?])[-~–—]+ ?)|(?<=[.!?]) )(?P<words>(?:[\w'.]+ ?){1,3})$")
_REPAIRS: tuple[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]], ...] = (
    (re.compile(r"([.,!?*]{3})[.,!?*]+"), r"\1"),
    (re.compile(r"(?<![\w*])\*+([A-Za-z][A-Za-z ]*)\*+(?!\w)"), r"\1"),
    (re.compile(r"(?<=\w) & (?=\w)"), " and "),
    (re.compile(r"(?<=\w) (?=[,.;:!?]+(?: |$))"), ""),
    (re.compile(r"(?<=[A-Za-z]{2})(?:,+(?=[A-Za-z])|,{2,} ?)"), ", "),
    (re.compile(r"(?<=[a-z]{2})[.!?]+(?=[A-Z][a-z]|SNC)"), r"\g<0> "),
    (re.compile(r"(?<=\w) ?\.{2,} ?(.?)"), lambda m: (", " if m[1].islower() or is_shouted(m.string) else ". ") + m[1]),
    (re.compile(r"[!?]*\?[!?]*"), "?"),
    (re.compile(r"!+(\")?(?= |$)"), lambda m: '!"' if m[1] else "."),
)


def level_punctuation(text: str, names: Container[str] = ()) -> str:
    """The text on one line, with plain marks. `names` has the folded words of the roster, which may sign a remark."""
    if not _PLAIN.fullmatch(text):
        text = unicodedata.normalize("NFC", text).translate(_TYPOGRAPHY)
        text = _join_lines(_EMOTICON.sub(" ", _EMOJI.sub(" ", text)))
        text = _SIGN_OFF.sub("", text)
        for pattern, repair in _REPAIRS:
            text = pattern.sub(repair, text)
    if any(map(text.lower().__contains__, (*_ASIDES, "haha"))):
        text = _ASIDE.sub("", text)
    return _without_signature(text.strip(" ,;"), names)


def _join_lines(text: str) -> str:
    """A break ends a sentence if a capital or a bullet follows; otherwise the line only wrapped."""
    joined, *rest = [" ".join(words) for line in text.splitlines() if (words := line.split())] or [""]
    listed = bool(rest) and all(line[0] in "-•*" for line in (joined, *rest))
    parts = [joined.lstrip("-•* ") if listed else joined]
    for line in rest:
        if parts[-1][-1:].isalnum() and (line[0].isupper() or line[0] in "-•*"):
            parts[-1] += "."
        parts.append(line.lstrip("-•* ") if listed else line)
    return " ".join(filter(None, parts))


def _without_signature(text: str, names: Container[str]) -> str:
    start = max(len(text) - 45, 0)
    ending = _LAST_WORDS.search(text, start)
    if not ending or not (words := WORD.findall(ending["words"])) or any(map(str.isdigit, ending["words"])):
        return text
    lexicon, rest, dash = load_lexicon(), text[: ending.start()], ending["dash"] or ""
    # "Weak spot - CQC" goes on with the sentence; "Solid. - JT" and "Solid -JT" do not.
    set_apart = rest.endswith((".", "?")) or not dash.endswith(" ")

    def signs(word: str) -> bool:
        lower = word.lower()
        if lower in ("candidate", "cadet") or (fold_name(word) in names and (dash or not word.islower())):
            return len(words) > 1 or bool(dash) or lower not in lexicon.zipf
        if not set_apart or lower in lexicon.jargon or (len(word) > 1 and lower in lexicon.zipf):
            return False
        return (len(word) < 4 or word.istitle()) if dash else (len(word) < 3 and word.isupper())

    return rest.rstrip(" ,;") if all(map(signs, words)) else text
