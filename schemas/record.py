"""The record: what staff brought, as it was typed. Append-only and private.

People, ranks, marks and traits stay text here, so that a mended roster or setting can change how a row is understood.
"""

from datetime import datetime

from .rubric import REMARK_SIDES
from .table import Table, column, optional


class Files(Table):
    """One version of a file that was taken in."""

    file_id: int = column("Counts up from 1.")
    batch: int = column("Counts the runs that took files in; files of one run share it.")
    path: str = column("Where the file was: relative to the workspace if inside it. Versions of a file share it.")
    sha256: str = column("The hash of its bytes, and the name of its copy in private/inputs.")
    asked: str = optional("The place that an option or an inbox subfolder gave it, as cycle/iteration/kind.")
    taken_at: datetime = column("When it was taken in, in UTC.")

    class Config:
        unique = ["file_id"]


class SourceRow(Table):
    file_id: int = column("The file that the row came from.")
    tab: str = column("The workbook's tab; empty for a text file.")
    row: int = column("The row number that a spreadsheet shows.", ge=1)


class RosterRows(SourceRow):
    """One row of a roster file."""

    cycle: str = column("The training cycle.")
    iteration: int = column("The iteration from which the row holds.", ge=1)
    candidate_id: str = optional("The candidate's id, as typed.")
    last_name: str = optional("As typed.")
    first_name: str = optional("As typed.")
    company: str = optional("As typed.")
    platoon: str = optional("As typed.")
    squad: str = optional("As typed.")
    email: str = optional("As typed.")
    preferred_name: str = optional("The first name that they go by, as typed.")
    status: str = optional("As typed; blank means active.")

    class Config:
        unique = ["file_id", "tab", "row"]


class SheetPart(SourceRow):
    entry: int = column("Tells apart the sheets of one row, as in a ranking grid; 1 where a row is one sheet.", ge=1)
    cycle: str = column("The training cycle.")
    iteration: int = column("The iteration; 0 when the row could not be placed in one.", ge=0)
    rater: str = optional("Who wrote the sheet, as typed: an id, an e-mail address or a name.")
    ratee: str = optional("Whom the sheet is about, as typed.")
    submitted_at: datetime = optional("When it was submitted: in UTC if the file gives a zone, else as written.")
    finished: bool = column("False for a survey response that was never finished.")


class RankingRows(SheetPart):
    """One rank that a rater gave. A file with no rank column has none."""

    rank: str = optional("As typed.")
    whole: bool = column("True when the row is the rater's whole ranking, which replaces all their earlier ranks.")
    best: str = optional("Which end its header says is best: low or high.", isin=("low", "high"))

    class Config:
        unique = ["file_id", "tab", "row", "entry"]


class MarkRows(SheetPart):
    """One assessment that a rater gave. A file with no assessment column has none."""

    mark: str = optional("As typed.")

    class Config:
        unique = ["file_id", "tab", "row", "entry"]


class RemarkRows(SheetPart):
    """One trait-and-remark slot or free-text answer of a sheet, filled or not. A file with no such columns has none."""

    side: str = column("positive or negative; either for free text, whose side the rubric gives.", isin=REMARK_SIDES)
    slot: int = column("The slot's number on its side; from 100 for free text.", ge=1)
    trait: str = optional("As typed; for free text, its question's name in lower case.")
    text: str = optional("The remark, as typed.")

    class Config:
        unique = ["file_id", "tab", "row", "entry", "side", "slot"]


class ScaleRows(SheetPart):
    """One answer on a scale, filled or not. A file with no such columns has none."""

    question: str = column("The question's name in lower case.")
    answer: str = optional("As typed.")

    class Config:
        unique = ["file_id", "tab", "row", "entry", "question"]


class Rubrics(Table):
    """The rubric that a cycle was last run under."""

    cycle: str = column("The training cycle.")
    rubric: str = column("Its settings, as JSON.")

    class Config:
        unique = ["cycle"]


class Withdrawals(Table):
    """One file, or one sheet, that staff took back."""

    batch: int = column("The last batch taken in before it.")
    file_id: int = optional("The file; null for a sheet.")
    cycle: str = optional("The sheet's cycle.")
    iteration: int = optional("The sheet's iteration.")
    rater_id: str = optional("The sheet's rater.")
    ratee_id: str = optional("Whom the sheet is about.")
    reason: str = column("Why, in staff's words.")
    made_by: str = optional("The staff member's name; null if a command made it.")
    made_at: datetime = column("When, in UTC.")


class Closures(Table):
    """One closing or reopening of a squad for an iteration. The latest holds."""

    closure_id: int = column("Counts up from 1.")
    batch: int = column("The last batch taken in before it. A closed squad is as it stood with that batch.")
    cycle: str = column("The training cycle.")
    iteration: int = column("The iteration.")
    company: str = column("The squad's company.")
    platoon: str = column("The squad's platoon.")
    squad: str = column("The squad.")
    closed: bool = column("False for a reopening.")
    made_by: str = optional("The staff member's name; null if a command or a signing made it.")
    made_at: datetime = column("When, in UTC.")

    class Config:
        unique = ["closure_id"]


class Acknowledgements(Table):
    """One problem that staff have seen and cannot mend."""

    problem_id: str = column("The problem's id, which stays the same from run to run.")
    cycle: str = optional("The problem's cycle, if it has one, so that a purge finds this.")
    file_id: int = optional("The latest version of the problem's file then, likewise.")
    reason: str = column("Why, in staff's words.")
    made_by: str = optional("The staff member's name; null if a command made it.")
    made_at: datetime = column("When, in UTC.")


class Fixes(Table):
    """One dropout, or one sheet's name that staff matched to a person. Undoing it adds a copy that says so."""

    fix_id: int = column("Counts up from 1. The sheets that were mended together share it.")
    undone: bool = column("True in the row that takes the fix back.")
    cycle: str = column("The training cycle.")
    iteration: int = column("The sheet's iteration, or the first that a dropout is out of.", ge=1)
    kind: str = column("dropout, or which name was matched: rater or ratee.", isin=("dropout", "rater", "ratee"))
    candidate_id: str = column("Who left, or who is meant.")
    file_id: int = optional("The sheet's file. The fix holds for every version of its path.")
    rater: str = optional("The sheet's rater as typed, or their id if an earlier fix matched them.")
    ratee: str = optional("Whom the sheet is about, as typed.")
    made_by: str = optional("The staff member's name; null if a command made it.")
    made_at: datetime = column("When, in UTC.")


class ErasedPeople(Table):
    """One purged person, as salted hashes by which a later file's rows on them are known and left out."""

    cycle: str = optional("Their cycle; null for a speaker who was on no roster.")
    stand_in: str = column("The id of the nameless leaver in their place.")
    salt: str = column("Random text that goes into each hash.")
    handles: list[str] = column("Hashes of their id and e-mail addresses.")
    spellings: list[str] = column("Hashes of the ways to write their name.")
    names: list[str] = column("Hashes of their first and last names, each alone.")
    transcripts: list[str] = column("Hashes of the ids of the transcripts that they were erased from.")


ERASED = "erased/"  # Begins the path of a file that was purged.
ROSTER_TABLES = ("roster_rows",)
SHEET_TABLES = ("ranking_rows", "mark_rows", "remark_rows", "scale_rows")
ROW_TABLES = ROSTER_TABLES + SHEET_TABLES

RECORD: dict[str, type[Table]] = {
    "files": Files,
    "roster_rows": RosterRows,
    "ranking_rows": RankingRows,
    "mark_rows": MarkRows,
    "remark_rows": RemarkRows,
    "scale_rows": ScaleRows,
    "withdrawals": Withdrawals,
    "closures": Closures,
    "fixes": Fixes,
}
