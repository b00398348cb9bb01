"""The sentence bank: the shipped sentences, a unit's own, and the phrases that join them into a paragraph."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..schemas.rubric import BANDS, SIDES
from .own_files import csv_content, read_rows, read_text, refuse_faults

SHIPPED = Path(__file__).with_name("bank.csv")
PHRASES = Path(__file__).with_name("phrases.toml")
COLUMNS = ("bin", "text", "cues", "status")
ANY_CANDIDATE = "*"
OPENING = "opening"
CLOSINGS = tuple(f"closing-{band}" for band in BANDS)
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class BankSentence:
    bin: str
    text: str
    cues: str = ""  # Words, of which a candidate's remarks must use one; ANY_CANDIDATE asks for no match at all.
    own: bool = False
    culled: bool = False


@dataclass(frozen=True)
class Bank:
    bins: dict[str, tuple[BankSentence, ...]]
    phrases: dict[str, tuple[str, ...]]

    @property
    def sentences(self) -> list[BankSentence]:
        return [sentence for sentences in self.bins.values() for sentence in sentences]


def bin_names(traits: Iterable[str]) -> list[str]:
    return [OPENING, *(f"{trait}-{side}" for trait in traits for side in SIDES), *CLOSINGS]


def load_bank(unit_file: Path | None = None) -> Bank:
    """The shipped bank with a unit's additions, less what the unit has culled. The unit's file may be absent."""
    return build_bank(read_unit_file(unit_file) if unit_file else [])


def build_bank(unit_rows: Iterable[BankSentence]) -> Bank:
    # A unit's row replaces the shipped sentence of the same words, which is how a shipped one is culled.
    rows = {(row.bin, row.text): row for row in [*_read_rows(SHIPPED, own=False), *unit_rows]}
    kept: dict[str, list[BankSentence]] = {}
    for _, row in sorted(rows.items()):
        if not row.culled:
            kept.setdefault(row.bin, []).append(row)
    phrases = tomllib.loads(PHRASES.read_text(encoding="utf-8"))
    return Bank(
        bins={name: tuple(sentences) for name, sentences in kept.items()},
        phrases={name: tuple(options) for name, options in phrases.items()},
    )


def read_unit_file(path: Path) -> list[BankSentence]:
    return _read_rows(path, own=True) if path.exists() else []


def unit_file_content(rows: Iterable[BankSentence]) -> bytes:
    return csv_content(COLUMNS, ((row.bin, row.text, row.cues, "culled" if row.culled else "") for row in rows))


def placeholder_fault(bin_name: str, text: str) -> str | None:
    allowed = ["subject", "squad", *(["rank", "assessment", "marks"] if bin_name == OPENING else [])]
    if set(PLACEHOLDER.findall(text)) - set(allowed) or re.search("[{}]", PLACEHOLDER.sub("", text)):
        return "braces may hold only " + ", ".join(f"{{{name}}}" for name in allowed)
    return None


def _read_rows(path: Path, own: bool) -> list[BankSentence]:
    content = read_text(path) if own else path.read_text(encoding="utf-8")
    rows, faults = [], []
    for number, cells, overflows in read_rows(path, content, COLUMNS, needed=("bin", "text")):
        bin_name, text, cues, status = cells.values()
        if not text:
            continue
        row = BankSentence(bin_name.lower(), text, cues, own, culled=status.lower() == "culled")
        if overflows:
            faults.append(f"row {number}: more cells than columns; put a sentence with commas in double quotes")
        elif row.bin not in (OPENING, *CLOSINGS) and row.bin.rpartition("-")[2] not in SIDES:
            faults.append(f"row {number}, bin: use {OPENING}, {', '.join(CLOSINGS)}, TRAIT-positive or TRAIT-negative")
        elif status and not row.culled:
            faults.append(f"row {number}, status: leave it empty or write culled")
        elif fault := placeholder_fault(row.bin, text):
            faults.append(f"row {number}, text: {fault}")
        rows.append(row)
    refuse_faults(path, faults)
    return rows
