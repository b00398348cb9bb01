"""Give each remark its kind, from names, rules and the model together."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from ....schemas.errors import InputError
from ...models.screener.scorer import HEADS, TextScorer, parts, shipped
from ...models.screener.text import plain_text, tokens
from ...text.lexicon import load_lexicon
from ...text.writing import WORD, fold_name
from .language import is_unreadable
from .names import NameFinder, name_set
from .rules import kinds_by_rule

# In log-odds. Holding back costs one remark of many, and a concern stops a form, so doubt is enough only for the first.
HOLD_BACK, DOUBTFUL_CONCERN, CONCERN, EMPTY = -2.1, -2.3, -0.8, -1.5

_INITIALS = re.compile(r"(?:[-–—~/]\s*([A-Z]\.? ?[A-Z]?\.? ?[A-Z]?)|[.!] +([A-Z]\.?[A-Z]\.?[A-Z]?))\.?\s*$")
_SIGNED = re.compile(r"(?:\s[-–—~]+|[.!][-–—~]+)\s*[A-Z][\w.'’]*(?: [A-Z][\w.'’]*){0,2}\s*$")
_CONTACT = re.compile(r"@[A-Za-z]\w\w|\d{3}[-. ]\d{3}[-. ]\d{4}|\b[A-LN-Z]\d{3,}\b")
_LONGEST_SIGNATURE = 40


def screen_remarks(
    texts: Sequence[str | None], other_names: Sequence[str] = (), own_names: Sequence[str] = ()
) -> list[str]:
    """Each remark's kind: ordinary, empty, names_other, reveals_writer, sensitive, abusive or concern.

    `own_names` are the rated candidate's, which a remark may use. A name may be a surname, a first name or both.
    Text that is not English is sensitive, as it may say anything.
    """
    return screen_squad(texts, [own_names] * len(texts), other_names)


def screen_squad(
    texts: Sequence[str | None],
    own_names: Sequence[Sequence[str]],
    roster_names: Sequence[str],
    scorer: TextScorer | None = None,
) -> list[str]:
    """The same for remarks on several candidates, with `own_names` for each remark. The roster may include them."""
    return ["sensitive" if kind == "unread" else kind for kind in find_kinds(texts, own_names, roster_names, scorer)]


def find_kinds(
    texts: Sequence[str | None],
    own_names: Sequence[Sequence[str]],
    roster_names: Sequence[str],
    scorer: TextScorer | None = None,
) -> list[str]:
    """As `screen_squad`, but with the kind `unread`, by which the pipeline has staff read such text."""
    if any(isinstance(value, str) for value in (texts, roster_names, *own_names)):
        raise InputError("Screening takes lists of remarks and of names, not one string. Put it in a list.")
    if len(texts) != len(own_names):
        raise InputError(f"Got {len(texts)} remarks and {len(own_names)} lists of own names. Give one for each remark.")
    keys = [(text or "", tuple(names)) for text, names in zip(texts, own_names, strict=True)]
    written = {key: tokens(key[0]) for key in dict.fromkeys(keys)}
    own = {names: name_set(names) for names in {names for _, names in written}}
    finder = NameFinder(name_set(tuple(roster_names)), own.values(), set(chain.from_iterable(written.values())))
    masked = [finder.mask(found, own[names]) for (_, names), found in written.items()]
    plain = [plain_text(found) for found, _ in masked]
    verdicts = zip(
        written, masked, kinds_by_rule(plain), _kinds_by_model(plain, scorer or shipped("screen")), strict=True
    )
    kinds = {key: _settle(key[0], named, ruled, learnt) for key, (_, named), ruled, learnt in verdicts}
    names = {fold_name(word) for name in chain(roster_names, *own) for word in WORD.findall(name)}
    kinds |= {key: "unread" for key, kind in kinds.items() if kind != "concern" and is_unreadable(key[0], names)}
    return [kinds[key] for key in keys]


def _settle(text: str, names_other: bool, by_rule: str | None, by_model: str) -> str:
    if "concern" in (by_rule, by_model):
        return "concern"
    if _is_signed(text, names_other):
        return "reveals_writer"
    return "names_other" if names_other and by_rule != "reveals_writer" else by_rule or by_model


def _is_signed(text: str, names_other: bool) -> bool:
    end = text[-_LONGEST_SIGNATURE:]
    if initials := _INITIALS.search(end):
        return re.sub(r"\W", "", initials[1] or initials[2]).lower() not in load_lexicon().jargon and not text.isupper()
    return bool((names_other and _SIGNED.search(end)) or _CONTACT.search(text))


def part_scores(plain: Sequence[str], scorer: TextScorer) -> dict[str, np.ndarray]:
    """Each head's score for each text: that of its worst part, though a text is empty only if every part is."""
    split = [parts(text) or [""] for text in plain]
    row_of_part = {part: row for row, part in enumerate(dict.fromkeys(chain.from_iterable(split)))}
    scores = scorer.decision_function(list(row_of_part))[[row_of_part[part] for part in chain.from_iterable(split)]]
    starts = np.cumsum([0, *map(len, split[:-1])])
    # One head for all that is unsafe and one for each kind make different mistakes, so both have a say.
    head = dict(zip(HEADS, scores.T, strict=True))
    unsafe = (head["unsafe"] + np.logaddexp.reduce([head[kind] for kind in ("concern", *HEADS[3:])])) / 2
    worst = np.lexsort((-unsafe, np.repeat(np.arange(len(split)), list(map(len, split)))))[starts]
    return dict(zip(HEADS, scores[worst].T, strict=True)) | {
        "unsafe": unsafe[worst],
        "concern": np.maximum.reduceat(head["concern"], starts),
        "empty": np.minimum.reduceat(head["empty"], starts),
    }


def _kinds_by_model(plain: Sequence[str], scorer: TextScorer) -> list[str]:
    if not plain:
        return []
    scores, reasons = part_scores(plain, scorer), HEADS[3:]
    reason = np.array(reasons)[np.argmax([scores[kind] for kind in reasons], axis=0)]
    verdicts = [
        (scores["concern"] > CONCERN, "concern"),
        (scores["empty"] > EMPTY, "empty"),
        (scores["unsafe"] > HOLD_BACK, reason),
        (scores["concern"] > DOUBTFUL_CONCERN, "sensitive"),
    ]
    return np.select([when for when, _ in verdicts], [kind for _, kind in verdicts], "ordinary").tolist()
