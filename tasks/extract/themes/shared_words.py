"""Names what raters agree on, and the catalogue lacks, from the words that they share."""

from collections import defaultdict

from ....schemas.rubric import MIN_RATERS
from ...models.encoder.behaviours import everyday_terms
from ...text.ngrams import WordForms, phrases, term, words
from .remarks import Remark, Theme

_PRONOUNS = frozenset(("he", "she", "him", "his", "her", "himself", "herself", "i", "me", "my", "you", "your", "snc"))


def shared_word_themes(remarks: list[Remark], side: str, known: list[Theme], word_forms: WordForms) -> list[Theme]:
    """The words are the raters' own, so they come from printable text, and from enough raters to be nobody's habit."""
    uses: dict[str, list[Remark]] = defaultdict(list)
    for remark in (remark for remark in remarks if remark.quotable):
        for gram in set(remark.ngrams.split("|")):
            uses[gram].append(remark)
    shared = {
        gram: users
        for gram, users in uses.items()
        if len(users) >= MIN_RATERS and _raters(users) >= MIN_RATERS and all(user.side == side for user in users)
    }
    everyday = everyday_terms(word_forms)
    telling = [gram for gram in shared if " " not in gram and gram.isalpha() and gram not in everyday]
    themes, explained = [], {remark_id for theme in known for remark_id in theme.remark_ids}
    for word in sorted(telling, key=lambda gram: (-_raters(shared[gram]), gram)):
        users = shared[word]
        if _raters([user for user in users if user.remark_id not in explained]) < MIN_RATERS:
            continue
        around = [gram for gram in shared if word in gram.split() and _raters(shared[gram]) == _raters(users)]
        wordings = (_wording(gram, shared[gram], word_forms) for gram in sorted(around, key=lambda g: (-len(g), g)))
        if wording := next(filter(None, wordings), None):
            remark_ids = list(dict.fromkeys(user.remark_id for user in users))
            themes.append(Theme(f"“{wording}”", None, _raters(users), remark_ids, remark_ids))
            explained.update(remark_ids)
    return themes


def _raters(remarks: list[Remark]) -> int:
    return len({remark.rater_id for remark in remarks})


def _wording(gram: str, users: list[Remark], word_forms: WordForms) -> str | None:
    """Its commonest wording, if it has one that is about nobody."""
    found = sorted(phrases(user.printed, word_forms).get(gram, "").lower() for user in users)
    plain = [text for text in found if text and _PRONOUNS.isdisjoint(words(text)) and term(words(text)[0]) != "not"]
    return max(plain, key=lambda text: (plain.count(text), -len(text)), default=None)
