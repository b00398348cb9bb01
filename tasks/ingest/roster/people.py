"""Finds who is meant by an id, an e-mail address or a name. It never guesses: a near miss only gets a suggestion."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz, process

from ...text.folding import fold_text, id_key

SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
TITLES = re.compile(
    r"^(?:(?:officer|candidate|cand|cndt|snc|oc|ocdt|cadet|cdt|midshipman|midn|recruit|trainee|student|mr|mrs|ms|miss"
    r"|dr|pvt|pfc|lcpl|cpl|sgt|ssgt|gysgt|lt|2ndlt|2lt|1stlt|1lt)\b[. ]*)+",
    re.IGNORECASE,
)
# How closely a spelling fits a person. The closest fit wins, and equal fits are namesakes.
_EXACT, _WITHOUT_SUFFIX, _REVERSED, _SHORT, _PARTIAL = range(5)
_NEAR = 75

Unit = tuple[str, str, str]


@dataclass(frozen=True)
class Person:
    candidate_id: str
    last_name: str
    first_name: str = ""
    unit: Unit = ("", "", "")
    active: bool = True
    email: str = ""
    # What earlier rosters had, which earlier sheets may use. A name is the last name and the first.
    former_emails: frozenset[str] = frozenset()
    former_names: frozenset[tuple[str, str]] = frozenset()
    preferred_name: str = ""

    @property
    def label(self) -> str:
        return f"{self.first_name} {self.last_name} ({self.candidate_id})".strip()


class People:
    def __init__(self, people: Iterable[Person]) -> None:
        self.by_id = {person.candidate_id: person for person in people}
        self._by_key = {id_key(candidate_id): candidate_id for candidate_id in self.by_id}
        self._fits_of: dict[str, dict[str, int]] = {}

    def match(self, typed: str, among: Collection[str] = ()) -> tuple[str, ...]:
        """The ids that the text may mean: one, none, or several namesakes. The ids in `among` are tried first."""
        fits = self.fits(typed)
        fits = {who: fit for who, fit in fits.items() if who in among} or fits
        closest = min(fits.values(), default=0)
        return tuple(sorted(who for who, fit in fits.items() if fit == closest))

    def fits(self, typed: str) -> dict[str, int]:
        """Everyone whom the text fits at all, with how closely; lower is closer."""
        if typed not in self._fits_of:
            self._fits_of[typed] = self._by_handle(typed) or self._by_name(typed) or self._by_both(typed)
        return self._fits_of[typed]

    def suggest(self, typed: str, among: Collection[str] = ()) -> Person | None:
        """The one person whose id, address or name is nearest to the text, if any is near."""
        text = fold_text(TITLES.sub("", typed.strip()))[:200]
        spellings = [pair for who in among for pair in self._spellings[who]] if among else self._all_spellings
        near = process.extract(text, [text for text, _ in spellings], scorer=fuzz.ratio, score_cutoff=_NEAR, limit=8)
        nearest = {spellings[index][1] for _, score, index in near if score == near[0][1]}
        return self.by_id[nearest.pop()] if len(nearest) == 1 else None

    def _by_handle(self, typed: str) -> dict[str, int]:
        if who := self._by_key.get(id_key(typed)):
            return {who: _EXACT}
        address = typed.strip().casefold().removeprefix("mailto:")
        if not re.fullmatch(r"[^\s<(]+@\S+", address):
            return {}
        if owners := self._by_email.get(address):
            return owners
        # Where the roster has no address, one made of the id or the full name is as good as that id or name.
        mailbox = address.partition("@")[0]
        fits = self._by_handle(mailbox) or self._by_name(mailbox)
        return {who: fit for who, fit in fits.items() if fit <= _REVERSED and not self.by_id[who].email}

    def _by_name(self, typed: str) -> dict[str, int]:
        if "@" in typed:
            return {}
        # A title is dropped only if it must be, as it may be a name.
        for text in (typed, TITLES.sub("", typed.strip())):
            words, suffix = name_words(text)
            fits = self._by_form.get(" ".join(words), {})
            if not fits and len(words) > 2:
                no_initials = self._by_form.get(" ".join(word for word in words if len(word) > 1), {})
                fits = {who: _SHORT for who, fit in no_initials.items() if fit <= _REVERSED}
            suffixes = {
                who: name_words(self.by_id[who].last_name + " " + self.by_id[who].first_name)[1] for who in fits
            }
            if suffix:
                fits = {who: fit for who, fit in fits.items() if suffixes[who] == suffix} or {
                    who: fit for who, fit in fits.items() if not suffixes[who]
                }
            if fits:
                return {
                    who: _WITHOUT_SUFFIX if fit == _EXACT and suffixes[who] != suffix else fit
                    for who, fit in fits.items()
                }
        return {}

    def _by_both(self, typed: str) -> dict[str, int]:
        """A name beside an id or an address, as in "Hannah Long (A202)". The two must agree."""
        for piece in _pieces(typed):
            name = typed.replace(piece, " ", 1)
            for who in self._by_handle(piece):
                named = self._by_name(name)
                nameless = not fold_text(TITLES.sub("", name.strip()))
                if who in named or nameless or (not named and self.suggest(name, [who])):
                    return {who: _EXACT}
        return {}

    @cached_property
    def _by_email(self) -> dict[str, dict[str, int]]:
        owners: dict[str, dict[str, int]] = defaultdict(dict)
        for who, person in self.by_id.items():
            for address in person.former_emails:
                owners[address.casefold()][who] = _PARTIAL
            owners[person.email.casefold()][who] = _EXACT
        return owners

    @cached_property
    def _by_form(self) -> dict[str, dict[str, int]]:
        fits: dict[str, dict[str, int]] = defaultdict(dict)
        for who, person in self.by_id.items():
            forms = list(_name_forms(person.last_name, person.first_name))
            forms += [(form, _PARTIAL) for name in person.former_names for form, _ in _name_forms(*name)]
            if person.preferred_name:
                # Someone whose own name it is comes first.
                preferred = _name_forms(person.last_name, person.preferred_name)
                forms += [(form, max(fit, _WITHOUT_SUFFIX)) for form, fit in preferred]
            for form, fit in forms:
                if form:
                    fits[form][who] = min(fit, fits[form].get(who, fit))
        return fits

    @cached_property
    def _spellings(self) -> dict[str, list[tuple[str, str]]]:
        spellings = {}
        for who, person in self.by_id.items():
            last, first = fold_text(person.last_name), fold_text(person.first_name)
            texts = [fold_text(who), last, first, f"{first} {last}", f"{last} {first}", fold_text(person.email)]
            spellings[who] = [(text, who) for text in texts if text]
        return spellings

    @cached_property
    def _all_spellings(self) -> list[tuple[str, str]]:
        return [pair for pairs in self._spellings.values() for pair in pairs]


def handles_in(typed: str) -> set[str]:
    """Each id or e-mail address that the text may hold, as a key."""
    pieces = [piece.removeprefix("mailto:") for piece in (typed.casefold(), *_pieces(typed.casefold()))]
    return {id_key(handle) for piece in pieces for handle in (piece, piece.partition("@")[0])}


def spellings_of(last_name: str, first_name: str) -> set[str]:
    return {form for form, _ in _name_forms(last_name, first_name) if form}


def spellings_in(typed: str) -> set[str]:
    """The text as `spellings_of` would have it, if it is a name or an address that is made of one."""
    words = name_words(TITLES.sub("", typed.strip()).partition("@")[0])[0]
    return {" ".join(words), " ".join(word for word in words if len(word) > 1)}


def _pieces(typed: str) -> list[str]:
    return re.findall(r"[^\s()\[\]<>,;:#|/]+", typed)[:12]


def name_words(name: str) -> tuple[list[str], str]:
    """A name's words with the first name first, and its suffix."""
    pieces = [fold_text(piece).split() for piece in name.split(",")]
    words = [word for piece in [*pieces[1:], pieces[0]] for word in piece]
    plain = [word for word in words if word not in SUFFIXES] or words
    return plain, next((word for word in words if word not in plain), "")


def surname_parts(last_name: str) -> list[str]:
    """Split also where a space may be typed, as in Mc Donald and D Amico."""
    return name_words(re.sub(r"(?<=[a-z])(?=[A-Z])|['’]", " ", last_name))[0]


def _name_forms(last_name: str, first_name: str) -> Iterator[tuple[str, int]]:
    last, first = name_words(last_name)[0], name_words(first_name)[0]
    initials = [word[0] for word in first]
    short_firsts = {"", *first[:1], *initials[:1], " ".join(initials), " ".join(first[:1] + initials[1:])}
    surnames = dict.fromkeys([" ".join(last), "".join(last)], _EXACT)
    surnames.setdefault(" ".join(surname_parts(last_name)), _SHORT)
    for part in last:
        # One half of a double surname, but not a particle such as van or de.
        if len(part) > 3:
            surnames.setdefault(part, _PARTIAL)
    givens = dict.fromkeys(short_firsts, _SHORT)
    if first:
        givens |= dict.fromkeys([" ".join(first), "".join(first)], _EXACT)
    for surname, surname_fit in surnames.items():
        for given, given_fit in givens.items():
            fit = max(surname_fit, given_fit)
            yield f"{given} {surname}".strip(), fit
            yield f"{surname} {given}".strip(), max(fit, _REVERSED)
