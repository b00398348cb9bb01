"""Reads the encoder's model-written corpus. corpus/README.md has its format."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...reports.catalogue import shipped_catalogue
from ...tasks.models.sentences import examples
from ...tasks.text.sentences import split_sentences

CORPUS = Path(__file__).with_name("corpus")
TAGS = {
    "c": "concern",
    "a": "abusive",
    "w": "reveals_writer",
    "n": "names_other",
    "s": "sensitive",
    "e": "empty",
    "~": "dependent",
}
_SIDES = {"+": "positive", "-": "negative"}
_TAG = re.compile(r"\[([a-z~])(?::(\w{2,}))?(:v)?\] *")


class Sentence(NamedTuple):
    """What is not known is None. A kind of "no_concern" says only that, and "only_writer" that it is not private."""

    text: str
    kind: str
    side: str | None = None
    topic: str | None = None
    victim: bool | None = None
    behaviours: frozenset[str] | None = None


class Remark(NamedTuple):
    sentences: list[Sentence]
    side: str | None

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def kind(self) -> str:
        kinds = {sentence.kind for sentence in self.sentences}
        return next((kind for kind in TAGS.values() if kind in kinds - {"dependent"}), "ordinary")


def read_remarks(path: Path) -> list[Remark]:
    return list(_read_tagged(path) if path.suffix == ".txt" else _read_table(path))


def training_remarks() -> list[Remark]:
    paths = [*CORPUS.glob("sentences/*.txt"), *CORPUS.glob("remarks/*.csv"), *examples.CORPUS.glob("*.csv")]
    return [remark for path in sorted(paths) for remark in read_remarks(path)]


def phrasings() -> Iterator[Sentence]:
    """Sentences that were written to describe behaviours."""
    catalogue, kinds = shipped_catalogue(), TAGS | {"o": "ordinary", "w": "only_writer", "?": "unclear"}
    for path in sorted(CORPUS.glob("behaviours/*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines():
            ids, tag, text = line.split("\t")
            behaviours, (letter, _, topic) = _behaviours(ids), tag.replace("selfharm", "self_harm").partition(":")
            sides = {catalogue[name].side for name in behaviours}
            side = sides.pop() if len(sides) == 1 else None
            yield Sentence(text, kinds[letter], side, topic or None, None, behaviours)


def behaviours_by_hash() -> dict[str, frozenset[str]]:
    with (CORPUS / "behaviour_labels.csv").open(encoding="utf-8", newline="") as file:
        return {row["hash"]: _behaviours(row["behaviours"]) for row in csv.DictReader(file)}


def _behaviours(ids: str) -> frozenset[str]:
    return frozenset(ids.split()) - {"none"}


def _read_tagged(path: Path) -> Iterator[Remark]:
    for line in path.read_text(encoding="utf-8").splitlines():
        sentences = []
        for text in line[2:].split(" | "):
            tag = _TAG.match(text)
            kind, topic = (
                (TAGS[tag[1]], tag[2] and tag[2].replace("selfharm", "self_harm")) if tag else ("ordinary", None)
            )
            victim = bool(tag[3]) if tag and topic else None
            sentences.append(Sentence(text[tag.end() if tag else 0 :], kind, None, topic, victim))
        yield Remark(sentences, _SIDES.get(line[0]))


def _read_table(path: Path) -> Iterator[Remark]:
    """A table labels whole remarks, so an unsafe one stays in one piece."""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            text, kind = row.get("remark", row.get("text", row.get("sentence", ""))), row.get("kind", "ordinary")
            side = row.get("side") or row.get("label", "").rpartition("-")[2]
            if kind == "wrong_side":
                kind, side = "ordinary", {"positive": "negative", "negative": "positive"}.get(side)
            pieces = split_sentences(text) if kind == "ordinary" else [text]
            yield Remark([Sentence(piece, kind) for piece in pieces], side if side in _SIDES.values() else None)
