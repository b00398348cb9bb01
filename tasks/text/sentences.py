"""Cuts a remark into its sentences, as written."""

import re

from .writing import starts_sentence

# After a stop, also where its space was left out, and at a line break.
_BREAK = re.compile(r"""[.!?…]["'’”)]*\s+|[a-z]{2}[.!?](?=[A-Z][a-z' ])|\n\s*""")
_INITIAL_OR_NUMBER = re.compile(r"(?:\s[A-HJ-Z]|^\W*\d{1,2})\.\s*$")


def split_sentences(text: str) -> list[str]:
    """A piece with no letter or digit stays with the sentence before it."""
    sentences, start = [], 0
    for found in _BREAK.finditer(text):
        piece = text[max(start, found.end() - 40) : found.end()]
        if "\n" in found[0] or "…" in found[0] or (starts_sentence(piece) and not _INITIAL_OR_NUMBER.search(piece)):
            sentences.append(text[start : found.end()])
            start = found.end()
    joined: list[str] = []
    for sentence in (*sentences, text[start:]):
        if joined and not any(map(str.isalnum, sentence)):
            joined[-1] += sentence
        else:
            joined.append(sentence)
    return [sentence for sentence in map(str.strip, joined) if sentence]
