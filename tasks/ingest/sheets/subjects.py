"""Whom each column is about, where its header has a name in it."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from ..tables.block import Block
from ..tables.column_words import IGNORE, clean_name, header_key, is_answer
from ..tables.headers import SOMEONE, Column
from ..tables.known import Known
from .contents import SELF, holds

_TOKEN = re.compile(r"[\w.+-]+@[\w.-]+\w|[^\W\d_]+(?:['’](?!s\b)[^\W\d_]+)*|\d+")
_SET_OFF = re.compile(r"\[([^\[\]]+)\]|(?<= - )((?:(?! - ).)+)$|^((?:(?! - ).)+)(?= - )")
_CAPITALISED = re.compile(r"[^\W\d_a-z][^\s\d]*( [^\s\d]+){0,4}")

# A header's text before a name, and after it.
Frame = tuple[str, str]


def find_subjects(block: Block, has_ratee: bool) -> None:
    """A name counts if the same words stand round another in a second header, as "Best" and "Long" are also words."""
    known = block.reader.known
    if has_ratee:
        _release_criteria(block)
    twins = Counter((column.name, column.about) for column in block.columns)
    columns = [c for c in block.columns if _may_hold_a_name(c, twins[c.name, c.about] > 1)]
    if len(columns) < 2:
        return
    found = {column: span for column in columns if (span := _name_in(column.header, known))}
    if not has_ratee and not _frames(found):
        # The roster may come later.
        found = {c: last.span(1) for c in columns if (last := re.search(r"\[([^\[\]]+)\]$", c.header))}
    frames = _frames(found)
    names = {c.header[start:end] for c, (start, end) in found.items() if (c.header[:start], c.header[end:]) in frames}
    subjects = {
        column: (name, column.header[:start] + SOMEONE + column.header[end:])
        for column, (start, end) in found.items()
        if (name := column.header[start:end]) in names
        and (" " in name or (column.header[:start], column.header[end:]) in frames)
    }
    kinds = {holds(block, [column]) for column in list(subjects)[:20]}
    for column in columns:
        if column not in subjects and (other := fit_frame(column.header, frames)):
            bare = not header_key(other[1]).strip("0123456789")
            if (
                not bare
                or SELF.fullmatch(other[0])
                or (other[0].istitle() and " " in other[0] and holds(block, [column]) in kinds)
            ):
                subjects[column] = other
    set_subjects(block, _spelt_alike(subjects or _named_above(block), known))


def fit_frame(header: str, frames: list[Frame]) -> tuple[str, str] | None:
    """The name and the question of a header about the rater, or about someone who is on no roster."""
    for before, after in frames:
        name = header[len(before) : len(header) - len(after)]
        if (
            header.startswith(before)
            and header.endswith(after)
            and (SELF.fullmatch(name) or _CAPITALISED.fullmatch(name))
        ):
            return name, before + SOMEONE + after
    return None


def set_subjects(block: Block, subjects: dict[Column, tuple[str, str]]) -> None:
    """Gives columns whom they are about and their question, and reads the question as a header."""
    by_subject: dict[str, dict[Column, str]] = defaultdict(dict)
    for column in sorted(subjects, key=lambda column: column.index):
        about, question = subjects[column]
        by_subject[about][column] = _tidy(question)
    for about, questions in by_subject.items():
        meanings = block.reader.columns(
            [re.sub(rf"( (of|for|on|about))? ?{SOMEONE}", " ", q).strip() or q for q in questions.values()], []
        )
        names, seen = Counter(meaning.name for meaning in meanings), Counter[str]()
        for (column, question), meaning in zip(questions.items(), meanings, strict=True):
            understood = meaning.name == IGNORE or (is_answer(meaning.name) and names[meaning.name] == 1)
            seen[question] += 1
            stem = question if seen[question] == 1 else f"{question} {seen[question]}"
            block.update(replace(column, name=meaning.name if understood else None, about=about, stem=stem))


def _tidy(question: str) -> str:
    return (
        " ".join(re.sub(rf"\[{SOMEONE}\]|\({SOMEONE}\)|[-:] ?{SOMEONE}$|^{SOMEONE} ?[-:]", "", question).split())
        or SOMEONE
    )


def _may_hold_a_name(column: Column, has_twin: bool) -> bool:
    if column.from_settings or column.stem or column.name == IGNORE or clean_name(header_key(column.header)):
        return False
    return has_twin or not column.about


def _release_criteria(block: Block) -> None:
    """Beside a ratee's column, "Rating [Teamwork]" is a question of its own."""
    grid = [column for column in block.columns if column.about and column.name == "assessment"]
    known = block.reader.known
    if grid and not any(known.whom(column.about or "") for column in grid):
        for column in grid:
            block.update(replace(column, name=None, about=None))


def _frames(found: dict[Column, tuple[int, int]]) -> list[Frame]:
    """Those that stand round two names or more, the longest first."""
    names = defaultdict(set)
    for column, (start, end) in found.items():
        names[column.header[:start], column.header[end:]].add(column.header[start:end])
    return sorted((frame for frame in names if len(names[frame]) > 1), key=lambda frame: -len("".join(frame)))


def _name_in(header: str, known: Known) -> tuple[int, int] | None:
    """Where the header's longest name stands; of equals, the last."""
    pieces = [(0, len(header)), *(piece.span(piece.lastindex or 0) for piece in _SET_OFF.finditer(header))]
    # A lone digit after a name is a survey's way to tell two columns apart.
    spans = [(start, end) for start, end in pieces if not re.search(r"\D{3}\d$", header[start:end])]
    tokens = list(_TOKEN.finditer(header))
    for at, first in enumerate(tokens):
        for last in tokens[at : at + 5] if not first[0].islower() or "@" in first[0] else ():
            if last[0].isdecimal() or not known.is_name_word(last[0]):
                break
            spans.append((first.start(), last.end()))
    named = [(start, end) for start, end in spans if known.whom(header[start:end])]
    return max(named, key=lambda span: (len(header[span[0] : span[1]].split()), span), default=None)


def _named_above(block: Block) -> dict[Column, tuple[str, str]]:
    """A row of names over the header, each spanning the columns up to the next."""
    above = block.grid.rows[block.header_row - 2] if block.header_row > 1 else []
    if sum(bool(cell and block.reader.known.whom(cell)) for cell in above) < 2:
        return {}
    repeats = Counter(column.header for column in block.columns)
    subjects = {
        c: next(filter(None, reversed(above[: c.index + 1])), "") for c in block.columns if repeats[c.header] > 1
    }
    return {column: (name, column.header) for column, name in subjects.items() if name}


def _spelt_alike(subjects: dict[Column, tuple[str, str]], known: Known) -> dict[Column, tuple[str, str]]:
    """All answers about one person make one sheet, however each header spells the name."""
    spellings: dict[object, str] = {}

    def spelling(name: str) -> str:
        who = known.whom(name)
        return spellings.setdefault("self" if SELF.fullmatch(name) else who if len(who) == 1 else name, name)

    return {column: (spelling(name), question) for column, (name, question) in subjects.items()}
