"""Adds a unit's own sentences to the bank and culls overfull bins (thesis IV.F)."""

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from ...reports.bank import CLOSINGS, OPENING, Bank, BankSentence, bin_names, placeholder_fault
from ...reports.own_files import plain_cell, read_text
from ...schemas.errors import InputError
from ...schemas.settings import Settings
from ..extract.sentences import SentenceSorter
from ..models.sentences.examples import Example, as_read
from .paragraph.sources import why_unused

SURE = 0.7
# An opening or a closing is printed without support from remarks, so a wrong bin costs more there.
SURE_OF_OPENING_OR_CLOSING = 0.9
MIN_USABLE = 10
MAX_WORDS = 60


@dataclass(frozen=True)
class Proposal:
    sentence: BankSentence
    confidence: float  # 1 where the file gave the bin.

    @property
    def sure(self) -> bool:
        return is_sure(self.sentence.bin, self.confidence)


def is_sure(bin_name: str, confidence: float) -> bool:
    return confidence >= (SURE_OF_OPENING_OR_CLOSING if bin_name in (OPENING, *CLOSINGS) else SURE)


def read_new_sentences(path: Path, settings: Settings) -> list[BankSentence]:
    """A text file's lines, or a CSV file's `text` or `sentence` column. The bin is empty unless the file gives it."""
    if not path.is_file():
        raise InputError(f"{path} is not a file. Give a text file with one sentence a line, or a CSV file.")
    if path.suffix.lower() in (".docx", ".doc", ".xlsx", ".xls", ".pdf", ".rtf"):
        raise InputError(f"{path} is not plain text. Save it as .txt, with one sentence a line, or as .csv.")
    content = read_text(path)
    rows = _csv_rows(path, content) if path.suffix.lower() == ".csv" else _text_rows(content)
    known_bins, sentences, faults = bin_names(settings.rubric.traits), [], []
    for number, sentence in rows:
        if not any(map(str.isalpha, sentence.text)):
            continue
        if sentence.bin and sentence.bin not in known_bins:
            faults.append(f"row {number}: no such bin; leave it empty or use one that `peerbrief bank show` lists")
        elif len(sentence.text.split()) > MAX_WORDS:
            faults.append(f"row {number}: over {MAX_WORDS} words; put each sentence on a line of its own")
        elif fault := placeholder_fault(sentence.bin, sentence.text):
            faults.append(f"row {number}: {fault}")
        sentences.append(sentence)
    if faults:
        raise InputError("\n  ".join([f"Nothing was added. Correct these rows of {path} and try again:", *faults]))
    if not sentences:
        raise InputError(f"{path} has no sentences. Put one on each line and try again.")
    return sentences


def train_sorter(bank: Bank, settings: Settings, remarks: pl.DataFrame | None = None) -> SentenceSorter:
    """The classifier, having also learnt from the unit's earlier sentences and its publishable remarks."""
    own = [Example(as_read(sentence.text), sentence.bin, 3.0) for sentence in bank.sentences if sentence.own]
    return SentenceSorter(settings.paragraph.classifier, remarks, settings.rubric.traits, own)


def propose_bins(sentences: Sequence[BankSentence], bank: Bank, sorter: SentenceSorter) -> list[Proposal]:
    """A bin for each sentence that the bank does not hold yet."""
    held = {sentence.text.casefold() for sentence in bank.sentences}
    new: list[BankSentence] = []
    for sentence in sentences:
        if sentence.text.casefold() not in held:
            held.add(sentence.text.casefold())
            new.append(sentence)
    guesses = sorter.classify([as_read(sentence.text) for sentence in new]).select("label", "confidence").rows()
    return [
        Proposal(sentence, 1.0) if sentence.bin else Proposal(replace(sentence, bin=label), confidence)
        for sentence, (label, confidence) in zip(new, guesses, strict=True)
    ]


def find_surplus(bank: Bank, settings: Settings, sorter: SentenceSorter) -> list[BankSentence]:
    """What overfull bins would lose: shipped sentences before the unit's own, and the least typical first."""
    surplus = []
    for name in sorter.bins:
        sentences = bank.bins.get(name, ())
        excess = len(sentences) - settings.paragraph.bin_size
        if excess <= 0:
            continue
        chances = sorter.probabilities([as_read(sentence.text) for sentence in sentences])[:, sorter.bins.index(name)]
        typical = dict(zip(sentences, chances, strict=True))
        usable = {sentence for sentence in sentences if not why_unused(sentence, settings)}
        # General sentences go last, because they suit any candidate.
        ranked = sorted(sentences, key=lambda s: (s in usable, not s.cues, typical[s], s.text))
        shipped = [sentence for sentence in ranked if not sentence.own][: max(min(excess, len(usable) - MIN_USABLE), 0)]
        surplus += shipped + [sentence for sentence in ranked if sentence.own][: excess - len(shipped)]
    return surplus


def with_rows(unit_rows: Sequence[BankSentence], rows: Sequence[BankSentence]) -> list[BankSentence]:
    """The unit's file with these rows added, each in place of any row with the same bin and words."""
    return list({(row.bin, row.text): row for row in [*unit_rows, *rows]}.values())


def _text_rows(content: str) -> list[tuple[int, BankSentence]]:
    lines = (" ".join(line.split()).lstrip("-*• ") for line in content.splitlines())
    return [(number, BankSentence("", line, own=True)) for number, line in enumerate(lines, 1)]


def _csv_rows(path: Path, content: str) -> list[tuple[int, BankSentence]]:
    table = list(csv.reader(io.StringIO(content, newline="")))
    header = [name.strip().lower() for name in table[0]] if table else []
    if not {"text", "sentence"} & set(header):
        if any(any(cells[1:]) for cells in table):
            raise InputError(f"{path} has several columns. Name the one with the sentences text, and try again.")
        return _text_rows("\n".join(" ".join(cells[0].split()) if cells else "" for cells in table))
    rows = []
    for number, cells in enumerate(table[1:], 2):
        if any(cells[len(header) :]):
            raise InputError(f"{path}, row {number}: more cells than columns. Put the sentence in double quotes.")
        row = dict(zip(header, map(plain_cell, cells), strict=False))
        bin_name, text = row.get("bin") or row.get("label", ""), row.get("text") or row.get("sentence", "")
        if row.get("status", "").lower() != "culled":
            rows.append((number, BankSentence(bin_name.lower(), text, row.get("cues", ""), own=True)))
    return rows
