"""Composes a squad's paragraphs: findings from the counts, advice from the bank, and wording that varies."""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ....reports.bank import ANY_CANDIDATE, OPENING, PLACEHOLDER, BankSentence
from .facts import Facts, NamedTrait, first_word, series, spell
from .rating import Rating, SentenceRater
from .sources import Line, Sources

# The part of a bank sentence that can follow a finding. Sentences of any other shape are printed whole.
CLAUSES = {
    "negative": re.compile(r"(?:To [^,]+, )?\{subject\} should ([^.!?]+)\."),
    "positive": re.compile(r"Peers [^,]+, a quality that ([^.!?]+)\."),
}
ADVISES = re.compile(r"(?:To [^,]+, )?\{subject\} (should|must|needs to|is (advised|encouraged) to) ")
MIN_SUPPORT = 0.5  # Of its words, for a unit's sentence that describes the candidate.
REUSE_DISCOUNT = 0.6  # On a sentence's rating, for each squadmate who already has it.
OWN_PREFERENCE = 5.0  # The words of a unit's sentence count as much as cues do.
ROOM_FOR_BENEFITS = 110  # Words so far, under which the last strengths get a sentence each.


class Composer:
    """Writes for one squad, and remembers what it has used so that squadmates' forms differ."""

    def __init__(self, sources: Sources, rater: SentenceRater) -> None:
        self._sources, self._rater = sources, rater
        self._squad_uses: Counter[str] = Counter()

    def write(self, facts: Facts) -> list[Line]:
        return _Paragraph(facts, self._sources, self._rater, self._squad_uses).compose()


class _Paragraph:
    def __init__(self, facts: Facts, sources: Sources, rater: SentenceRater, squad_uses: Counter[str]) -> None:
        self.facts, self.sources, self.rater, self.squad_uses = facts, sources, rater, squad_uses
        self.seed = zlib.crc32(repr(facts.seed).encode())
        self.lines: list[Line] = []
        self.openers: set[str] = set()
        self.said: set[str] = set()
        self.chosen: set[str] = set()

    def compose(self) -> list[Line]:
        facts = self.facts
        faulted = {named.trait for named in facts.weaknesses}
        # A trait on both sides is told once, among the weaknesses.
        strengths = [named for named in facts.strengths if named.trait not in faulted]
        self._open()
        if strengths:
            lead = strengths[0]
            clear = all(lead.raters > other.raters for other in facts.strengths if other != lead)
            several = len(facts.strengths) > 1
            self._praise(lead, "strength_top" if clear and several and not facts.is_minor(lead) else "strength")
        elif not facts.strengths:
            self._note("no-traits", "no_strengths" if faulted else "no_traits", "There is no top positive trait.")
        for index, named in enumerate(facts.weaknesses):
            self._counsel(named, index)
        self._praise_the_rest(strengths[1:])
        if facts.strengths and not faulted:
            self._note("no-traits", "no_weaknesses", "There is no top negative trait.")
        closings = self.sources.closings(facts)
        self._say(closings[0].bin, self._pick_whole(closings), {}, "Follows the assessment; the wording rotates.")
        return self.lines

    def _open(self) -> None:
        if preambles := self.sources.preambles():
            self._say(OPENING, self._pick_whole(preambles), {}, "One of the unit's own openings.")
        self._say(OPENING, self._pick_whole(self.sources.openings(self.facts)), {}, "States the rank and the marks.")
        if self.facts.divided:
            self._note(OPENING, "divided", "The assessment has no majority, or many marks fell on each side of it.")
        elif self.facts.rank_belies_assessment:
            self._note(OPENING, "rank_is_relative", "The rank and the assessment point different ways.")

    def _praise(self, named: NamedTrait, phrase: str) -> None:
        rating, clause = self._best(named)
        words = self.facts.trait_words(named) | {"benefit": clause or ""}
        reason = f"{self._counted(named)} {self._why(rating)}"
        if clause:
            self._say(named.bin, self._pick(self.sources.phrases[phrase], words), words, reason, rating.remark_ids)
        else:
            self._say(named.bin, self._pick(self.sources.phrases["strength_bare"], words), words, self._counted(named))
            self._say(named.bin, rating.sentence.text, words, self._why(rating), rating.remark_ids, split=False)

    def _praise_the_rest(self, strengths: list[NamedTrait]) -> None:
        room = sum(line.text.count(" ") + 1 for line in self.lines) < ROOM_FOR_BENEFITS
        if len(strengths) < 2 or (len(strengths) == 2 and room):
            after_weakness = "strength_again" if self.facts.weaknesses else "strength_next"
            for named, phrase in zip(strengths, (after_weakness, "strength_last"), strict=False):
                self._praise(named, phrase)
            return
        first, *others = strengths
        listed = [
            f"{first.worded} ({spell(first.raters)} raters)",
            *(f"{n.worded} ({spell(n.raters)})" for n in others),
        ]
        words = {"traits": series(listed)}
        phrases = self.sources.phrases["strengths_listed" if self.facts.weaknesses else "strengths_listed_next"]
        self._say(first.bin, self._pick(phrases, words), words, " ".join(map(self._counted, strengths)))

    def _counsel(self, named: NamedTrait, index: int) -> None:
        rating, clause = self._best(named)
        words = self.facts.trait_words(named) | {"advice": clause or ""}
        counted = self._counted(named)
        if praised := next((other for other in self.facts.strengths if other.trait == named.trait), None):
            words |= {"praised": spell(praised.raters), "faulted": spell(named.raters)}
            phrase, counted = "weakness_split", f"{self._counted(praised)} {counted}"
        elif self.facts.is_minor(named):
            phrase = "weakness_minor"
        elif index == 0:
            phrase = "weakness_first_above" if self.facts.band == "above" else "weakness_first"
        else:
            phrase = "weakness_last" if 1 < index == len(self.facts.weaknesses) - 1 else "weakness_next"
        finding = self._pick(self.sources.phrases[phrase], words)
        if praised and praised.raters + named.raters > self.facts.raters:
            finding += self.sources.phrases["split_overlaps"][0]
        if clause:
            # A finding that already has two parts is not run on into a third.
            joins = [join for join in self.sources.phrases["advice"] if not praised or join.startswith(".")]
            template = finding + self._pick(joins, words)
            self._say(named.bin, template, words, f"{counted} {self._why(rating)}", rating.remark_ids)
        else:
            self._say(named.bin, f"{finding}.", words, counted)
            self._say(named.bin, rating.sentence.text, words, self._why(rating), rating.remark_ids, split=False)

    def _best(self, named: NamedTrait) -> tuple[Rating, str | None]:
        """The trait's best sentence for this candidate, and its clause if it has one."""
        suited = self._suited(self.sources.of_trait(named), named) or self._suited(self.sources.general(named), named)

        def merit(rating: Rating) -> tuple[bool, float, int, bool, int]:
            text, uses = rating.sentence.text, self.squad_uses[rating.sentence.text]
            value = rating.value * (OWN_PREFERENCE if rating.sentence.own else 1)
            fit = value * REUSE_DISCOUNT**uses if value > 0 and self._is_specific(rating) else 0.0
            repeats = text in self.chosen or (
                not CLAUSES[named.side].fullmatch(text) and self._first_word(text, {}) in self.openers
            )
            return not repeats, fit, -uses, rating.sentence.own, self._lot(text)

        best = max(suited, key=merit)
        self.chosen.add(best.sentence.text)
        self.squad_uses[best.sentence.text] += 1
        found = CLAUSES[named.side].fullmatch(best.sentence.text)
        clause = found and self.facts.substitute(found[1], {"trait": named.worded})
        self.said |= _stems(clause or best.sentence.text)
        if not clause:
            self.openers.add(self._first_word(best.sentence.text, {}))
        return best, clause

    def _suited(self, sentences: list[BankSentence], named: NamedTrait) -> list[Rating]:
        def suits(rating: Rating) -> bool:
            sentence = rating.sentence
            if sentence.cues:
                return rating.cued or sentence.cues == ANY_CANDIDATE
            if not sentence.own:
                return True
            # Even advice hints at a fault, so it too needs some word of the remarks behind it.
            return rating.support > 0 if ADVISES.match(sentence.text) else rating.support >= MIN_SUPPORT

        return list(filter(suits, self.rater.rate(sentences, self.facts.candidate_id, named.bin, self.facts.did_well)))

    def _is_specific(self, rating: Rating) -> bool:
        """Whether the rating means something. General sentences match only by chance, so they take turns."""
        return rating.cued or rating.sentence.own or self.rater.uses_models

    def _pick_whole(self, sentences: list[BankSentence]) -> str:
        return self._pick([sentence.text for sentence in sentences], {}, echo_cost=0.3)

    def _pick(self, templates: Sequence[str], words: dict[str, str], echo_cost: float = 3) -> str:
        """The wording that least repeats this paragraph and the squad's others. A use by a squadmate costs 1."""

        def cost(template: str) -> tuple[bool, float, int]:
            echoes = len(_stems(template) & self.said)
            repeats = template in self.chosen or self._first_word(template, words) in self.openers
            return repeats, echo_cost * echoes + self.squad_uses[template], self._lot(template)

        best = min(templates, key=cost)
        self.squad_uses[best] += 1
        self.chosen.add(best)
        self.said |= _stems(best)
        self.openers |= {self._first_word(best, words)} - {""}
        return best

    def _first_word(self, template: str, words: dict[str, str]) -> str:
        word = _opener(template)
        return first_word(self.facts.substitute(word, words)) if word.startswith("{") else word

    def _note(self, bin_name: str, phrase: str, reason: str) -> None:
        self._say(bin_name, self._pick(self.sources.phrases[phrase], {}), {}, reason)

    def _say(
        self,
        bin_name: str,
        template: str,
        words: dict[str, str],
        reason: str,
        remark_ids: Sequence[str] = (),
        split: bool = True,
    ) -> None:
        for sentence in re.split(r"(?<=\.) ", template) if split else [template]:
            text = self.facts.fill(sentence, words)
            self.openers.add(first_word(text))
            self.lines.append(Line(bin_name, text, reason, remark_ids))

    def _lot(self, text: str) -> int:
        return zlib.crc32(text.encode(), self.seed) * 2654435761 % 2**32

    def _counted(self, named: NamedTrait) -> str:
        return f"{named.raters} of {self.facts.raters} raters named {named.trait} as {named.side}."

    def _why(self, rating: Rating) -> str:
        source = "The unit's own sentence" if rating.sentence.own else "The bank's sentence"
        if rating.remark_ids and self._is_specific(rating):
            return f"{source} fits their remarks (rating {rating.value:.2f}), allowing for squadmates' forms."
        return f"{source} is a general one, taken in turn."


@lru_cache(maxsize=4096)
def _opener(template: str) -> str:
    """The first word of the sentence that a template starts; empty if it only continues one."""
    word = template.removeprefix(". ").split(" ", 1)[0]
    return word if word.startswith("{") else "" if word in ",;" else first_word(word)


@lru_cache(maxsize=4096)
def _stems(template: str) -> frozenset[str]:
    """Enough of each longer word to hear an echo, as of "improve" in "improvement"; and a leading semicolon."""
    words = re.findall(r"[a-z]{4,}|^;", PLACEHOLDER.sub("", template).lower())
    return frozenset(word[:5] for word in words) - {"that", "with", "stand", "asses", "this"}
