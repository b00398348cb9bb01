"""The sheets of one iteration once they are validated: people by id, one version of each sheet. All private."""

import polars as pl
from pandera.polars import PolarsData
from pandera.polars import dataframe_check as rule

from .rubric import REMARK_SIDES
from .table import Table, column, optional

SQUAD_KEY = ["company", "platoon", "squad"]
REMARK_KINDS = ("ordinary", "empty", "names_other", "reveals_writer", "sensitive", "abusive", "concern", "unread")


class InSquad(Table):
    company: str = column("The company.")
    platoon: str = column("The platoon.")
    squad: str = column("The squad.")


class Members(InSquad):
    """One person on the roster in an iteration."""

    candidate_id: str = column("The candidate's id, as on the roster.")
    last_name: str = column("The last name.")
    first_name: str = column("The first name; may be empty.")
    active: bool = column("False once the person has left.")
    preferred_name: str = optional("The first name that they go by, if the roster gives one.")

    class Config:
        unique = ["candidate_id"]


class Rated(InSquad):
    rater_id: str = column("Who wrote the sheet; may have left since.")
    candidate_id: str = column("Whom it is about; always active.")


class Rankings(Rated):
    """One rank in a ranking that counts. Gaps are not closed yet."""

    rank: int = column("The rank given; 1 is best.", ge=1)

    class Config:
        unique = ["rater_id", "candidate_id"]


class Marks(Rated):
    """One assessment that counts."""

    mark: str = column("A mark of the rubric.")

    class Config:
        unique = ["rater_id", "candidate_id"]


class Scores(Rated):
    """One answer on a scale that counts. In a self-rating the rater is the candidate."""

    question: str = column("The question's name in lower case.")
    score: float = column("The number given, or a worded answer's place from the worst.")

    class Config:
        unique = ["rater_id", "candidate_id", "question"]


class Remarks(Rated):
    """One trait with its remark, or one free-text answer, on a sheet that counts. A rater may name a trait twice."""

    side: str = column("positive or negative; either for a free-text question with no side.", isin=REMARK_SIDES)
    slot: int = column("The slot's number on its side.")
    trait: str = column("A trait of the rubric, or the name of a free-text question.")
    text: str = column("The remark as written; may be empty.")
    source: str = column("The file, tab and row that it came from, in words.")

    class Config:
        unique = ["rater_id", "candidate_id", "side", "slot"]


_MAY_HAVE_A_SAFE_PART = ["ordinary", "reveals_writer", "names_other", "sensitive"]


class ScreenedRemarks(Remarks):
    """One remark that counts, with what screening found."""

    remark_id: str = column("A hash of the candidate, side, trait and text, so the same whoever wrote it.")
    kind: str = column("The gravest thing that screening found in it.", isin=REMARK_KINDS)
    wrong_side: bool = column("Praise under a negative trait, or the reverse. Never quoted.")
    printed: str = column("Its safe part as it would be printed; empty if it has none.")
    sentences: str = optional(
        "If any of it is held back, a JSON list of its sentences: each as written, as printed, and why it is cut."
    )
    # One text, as lists take several times the memory and the time to hash, cache and send.
    ngrams: str = optional("Its 1- to 3-grams, joined by |, and their words by a space; of its printed text.")
    alarm: str = optional("If a person must read it, its level as a concern.")
    topic: str = optional("The concern's topic.")
    victim: bool = optional("Whether the candidate seems to be the concern's victim.")

    @rule
    def abuse_and_concerns_print_nothing(cls, table: PolarsData) -> pl.LazyFrame:
        return table.lazyframe.select(pl.col("kind").is_in(_MAY_HAVE_A_SAFE_PART) | (pl.col("printed") == ""))


class PreparedRemarks(ScreenedRemarks):
    """One remark, screened and made ready for matching and for print."""

    # Only what an earlier release stored may lack these two.
    ngrams: str = column("As in ScreenedRemarks.")
    victim: bool = column("As in ScreenedRemarks.")
    evidence: str = column("Its printed sentences as the encoder read them, one a line.")
    held_evidence: str = column("The same of those that are held back only as they may reveal their writer.")

    @rule
    def only_printed_text_has_ngrams(cls, table: PolarsData) -> pl.LazyFrame:
        return table.lazyframe.select((pl.col("printed") != "") | (pl.col("ngrams") == ""))


# Those that training reads.
TRAINING_COLUMNS = ["candidate_id", "rater_id", "remark_id", "side", "slot", "trait", "wrong_side", "printed", "ngrams"]
# The one rule of what may be quoted, learnt from or published. The warehouse applies it as SQL.
QUOTABLE_SQL = "printed <> '' AND NOT wrong_side"
QUOTABLE = pl.sql_expr(QUOTABLE_SQL)


class Mentions(Table):
    """One behaviour that a sentence of a remark may describe."""

    remark_id: str = column("The remark.")
    sentence: str = column("The sentence as the encoder read it.")
    printed: bool = column("Whether the sentence may be printed.")
    behaviour: str = column("Its id in the catalogue.")
    chance: float = column("How likely the sentence is to describe it.", ge=0, le=1)


class LevelledRemarks(Remarks):
    """One remark as it would be printed, if screening lets it."""

    printed: str = column("With its writer's habits levelled.")
    ngrams: str = column("As in ScreenedRemarks.")
    respelt: bool = column("Whether its spelling was corrected.")


class LooseRemarks(Table):
    """One remark that counts for nothing, as it was set aside, superseded or about a leaver. Screened for concerns."""

    candidate_id: str = optional("Whom it is about, where that is known.")
    ratee: str = optional("Whom it is about, as typed.")
    rater_id: str = optional("Who wrote it, where that is known.")
    text: str = column("The remark as written.")
    source: str = column("The file, tab and row that it came from, in words.")


class Participation(InSquad):
    """One active candidate as a rater."""

    rater_id: str = column("The rater.")
    sheets: int = column("Sheets of theirs that count.")
    expected: int = column("Their active squadmates.")
    ranked: bool = optional("Whether their ranking counts; null if the rubric asks for none.")

    class Config:
        unique = ["rater_id"]


class Problems(Table):
    """One fault in the input, or one notice. Only `detail` and `sheets` may quote a cell or name a rater."""

    severity: str = column("set_aside makes a run exit 3; a notice does not.", isin=("set_aside", "notice"))
    code: str = column("The kind of fault, such as unknown_person.")
    file: str = optional("The file's path, as in `files`.")
    tab: str = optional("The workbook's tab.")
    row: int = optional("The row number that a spreadsheet shows.")
    cause: str = column("What is wrong, and what was set aside for it.")
    remedy: str = column("What to do next.")
    detail: str = optional("The cells and people concerned, and any suggestion. Private.")
    column: str = optional("The column, by its clean name.")
    sheets: str = optional("The sheets concerned, as a JSON list of `FaultySheet`. Private.")


class SheetCounts(Table):
    read: int = column("Sheets read: one a row, or one a cell of a ranking grid.", ge=0)
    used: int = column("Those of which some part counts.", ge=0)
    set_aside: int = column("Those of which nothing counts, for a fault, a closed squad or a leaver.", ge=0)
    superseded: int = column("Those replaced by a later version, repeated or withdrawn.", ge=0)


class RowCounts(SheetCounts):
    """What became of the sheets that one file gave an iteration: read = used + set_aside + superseded."""

    file_id: int = column("The file.")

    class Config:
        unique = ["file_id"]
