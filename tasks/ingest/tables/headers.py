"""What each cell of a header row means."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from ....schemas.errors import InputError
from ....schemas.settings import Settings
from ..formats.grid import column_letters
from .column_words import HEADERS, IGNORE, RANK_QUESTION, SLOT, clean_name, header_key, is_answer, side_named
from .known import Known

UNITS = ("company", "platoon", "squad")
# Stands in a question for the name that each of its columns has there.
SOMEONE = "…"
_LONGEST_HEADER = 1_000
QUESTION_NUMBER = re.compile(r"^(Q\d+[.:)]?|\d+[.):])\s+")
_ASIDE = re.compile(r"\s*(\(|\n|:|\?|\.\s).*", re.DOTALL)
# A grid's column: Google's "Question [Person]", and Qualtrics' "Question - Person" or "Person - Question".
_GRID_COLUMN = re.compile(r"(.+)\[([^\[\]]+)\]|(.+) - (.+)", re.DOTALL)
_PLACE = re.compile(r"(?:rank|place) (\d{1,2})|(\d{1,2}) (?:st|nd|rd|th)(?: place)?")


@dataclass(frozen=True)
class Column:
    index: int
    header: str
    name: str | None
    # In a grid, whom the column is about, or which place it gives.
    about: str | None = None
    from_settings: bool = False
    # Its question, where that had to be worked out.
    stem: str = ""

    @property
    def question(self) -> str:
        """The header without whom it is about."""
        if self.stem or not self.about:
            return self.stem or self.header
        about = re.escape(self.about)
        return re.sub(rf"\[\s*{about}\s*\]$| - {about}$|^{about} - ", "", self.header).strip()

    def __str__(self) -> str:
        header = " ".join(self.header.split())
        if not header:
            return f"column {column_letters(self.index)} (no header)"
        return f'"{header if len(header) <= 80 else header[:79] + "…"}" (column {column_letters(self.index)})'


class HeaderReader:
    """Reads headers by the settings first, then the rubric's own words, then the usual ones."""

    def __init__(self, settings: Settings, known: Known | None = None) -> None:
        self.rubric, self.known = settings.rubric, known or Known()
        self.rubrics = (self.rubric, *self.known.rubrics)
        self._mapped = {header_key(header) or header: name.lower() for header, name in settings.input.headers.items()}
        for header, name in settings.input.headers.items():
            if name.lower() not in HEADERS and not SLOT.fullmatch(name.lower()):
                raise InputError(
                    f'The settings map the header "{header}" to "{name}", which is no column. Under [input.headers] '
                    "use a name such as rater_id, ratee_id, rank, assessment, positive_trait_1, squad or ignore."
                )
        self._units = {header_key(getattr(settings.rubric, unit)): unit for unit in UNITS}
        words = (header_key(word) or "candidate" for word in (self.rubric.subject, self.rubric.candidate))
        self._subject = re.compile(rf"\b({'|'.join(map(re.escape, words))})\b")
        self._meanings: dict[str, tuple[str | None, str | None, bool]] = {}

    def knows(self, header: str) -> bool:
        return self._meaning(header)[0] is not None

    def count_known(self, row: list[str]) -> int:
        return sum(map(self.knows, row))

    def columns(self, row: list[str], above: list[str]) -> list[Column]:
        """The row's columns. `above` may hold headers that span several of them."""
        columns = [Column(index, header, *self._meaning(header)) for index, header in enumerate(row) if header]
        if set(UNITS) <= {header_key(header) for header in row}:
            # The clean names keep their meaning even at a school whose word for a squad is "platoon".
            columns = [replace(c, name=key) if (key := header_key(c.header)) in UNITS else c for c in columns]
        in_grid = Counter(column.name for column in columns if column.about)
        columns = [replace(c, about=None) if c.about and in_grid[c.name] < 2 else c for c in columns]
        mapped = {column.name for column in columns if column.from_settings}
        columns = [replace(c, name=IGNORE) if c.name in mapped and not c.from_settings else c for c in columns]
        return _complete_slots(columns, above)

    def _meaning(self, header: str) -> tuple[str | None, str | None, bool]:
        if len(header) > _LONGEST_HEADER:
            return None, None, False
        if header not in self._meanings:
            self._meanings[header] = self._work_out(header)
        return self._meanings[header]

    def _work_out(self, header: str) -> tuple[str | None, str | None, bool]:
        key = header_key(header) or header
        if key in self._mapped:
            return self._mapped[key], None, True
        if name := self._name("no" if key == "#" else key):
            return name, None, False
        if place := _PLACE.fullmatch(key):
            return "rank", place[1] or place[2], False
        if grid := _GRID_COLUMN.fullmatch(header):
            question, about = grid[1] or grid[3], (grid[2] or grid[4]).strip()
            if name := self._mapped.get(header_key(question)) or self._question_name(question):
                return name, about if is_answer(name) else None, False
            if grid[4] and is_answer(name := self._question_name(about)):
                return name, question.strip(), False
        return self._question_name(header), None, False

    def _question_name(self, question: str) -> str | None:
        """The name of a header that has a question's number before it or instructions after it."""
        question = QUESTION_NUMBER.sub("", question)
        key = header_key(_ASIDE.sub("", question))
        return self._name(key) or ("rank" if RANK_QUESTION.fullmatch(key) else None)

    def _name(self, key: str) -> str | None:
        return self._units.get(key) or clean_name(key) or clean_name(self._subject.sub("candidate", key))


def _complete_slots(columns: list[Column], above: list[str]) -> list[Column]:
    """Gives a trait or remark the side and number that its header leaves out, by where it stands."""
    completed: list[Column] = []
    seen: Counter[str] = Counter()
    for column in columns:
        if column.name and "?" in column.name:
            side, part, number = column.name.split("_")
            before = SLOT.fullmatch(completed[-1].name or "") if completed else None
            if side == "?" and part == "remark" and before and before[2] == "trait":
                side, number = before[1], before[3]
            elif side == "?" and (part == "trait" or number != "?"):
                side = side_named(next(filter(None, reversed(above[: column.index + 1])), "")) or "?"
            if number == "?":
                number = str(seen[f"{side}_{part}"] + 1)
            name = f"{side}_{part}_{number}"
            column = replace(column, name=name if SLOT.fullmatch(name) else None)
        if slot := SLOT.fullmatch(column.name or ""):
            seen[f"{slot[1]}_{slot[2]}"] += 1
        completed.append(column)
    return completed
