"""What the workspace knows that helps to read a file: the people on its rosters, and its cycles' rubrics."""

from dataclasses import dataclass
from functools import cached_property

import polars as pl

from ....schemas.rubric import Rubric
from ...text.folding import fold_text
from ..roster.people import People, Person

_PERSON = ("candidate_id", "last_name", "first_name", "email", "preferred_name")


def listed_people(roster_rows: pl.DataFrame) -> list[Person]:
    rows = roster_rows.drop_nulls("candidate_id").select(_PERSON).fill_null("")
    return [Person(**row) for row in rows.iter_rows(named=True)]


@dataclass
class Known:
    rosters: tuple[pl.DataFrame, ...] = ()  # Each has roster rows.
    rubrics: tuple[Rubric, ...] = ()
    # Whether names were looked up, so that another roster might change what was read.
    consulted: bool = False

    def with_rosters(self, rosters: list[pl.DataFrame]) -> "Known":
        return Known(
            (*self.rosters, *(rows.select(_PERSON).unique(maintain_order=True) for rows in rosters)), self.rubrics
        )

    def whom(self, typed: str) -> frozenset[str]:
        """Everyone whom the text may mean."""
        self.consulted = True
        return frozenset(self.people.fits(typed) if len(typed) < 120 else ())

    def is_name_word(self, word: str) -> bool:
        self.consulted = True
        return self._name_words.issuperset(fold_text(word).split())

    @cached_property
    def people(self) -> People:
        """Cycles may use one id for different people, so a name that an id had before is kept too."""
        people: dict[str, Person] = {}
        for person in (person for rows in self.rosters for person in listed_people(rows)):
            if before := people.get(person.candidate_id):
                names = before.former_names | {(before.last_name, before.first_name)}
                emails = before.former_emails | {before.email}
                person = Person(**vars(person) | {"former_names": names, "former_emails": emails})
            people[person.candidate_id] = person
        return People(people.values())

    @cached_property
    def _name_words(self) -> set[str]:
        cells = {cell for rows in self.rosters for name in _PERSON for cell in rows[name].drop_nulls()}
        return {word for cell in cells for word in fold_text(cell).split()}
