"""The words that remarks use whatever they are about."""

from collections import defaultdict
from collections.abc import Sequence

from ...reports.catalogue import shipped_catalogue
from ...tasks.text.lexicon import load_lexicon
from ...tasks.text.ngrams import term
from .lessons import Lesson

# A word is everyday if it is this common in English (Zipf), or is used of this many of the catalogue's topics.
COMMON_IN_ENGLISH, MANY_TOPICS = 4.5, 14


def everyday_words(lessons: Sequence[Lesson]) -> list[str]:
    catalogue, topics, spellings = shipped_catalogue(), defaultdict(set), set()
    for lesson in lessons:
        for word in lesson.text.split():
            topics[term(word)] |= {catalogue[name].topic for name in lesson.behaviours or ()}
            spellings.add(word)
    of_remarks = {word for word in spellings if len(topics[term(word)]) >= MANY_TOPICS}
    common = {word.lower() for word, zipf in load_lexicon().zipf.items() if zipf >= COMMON_IN_ENGLISH}
    return sorted(word for word in of_remarks | common if word.isalpha())
