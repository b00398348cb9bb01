"""What staff are told of each fault in a sheet.

Causes and remedies are public and stand beside a file's name, which may be its rater's. So they hold no cell.
"""

from typing import NamedTuple


class Wording(NamedTuple):
    code: str
    column: str | None
    cause: str
    remedy: str
    severity: str = "set_aside"


_NAME_THEM = "Write the person's id, e-mail address or name as the roster has it, or add them to the roster."
_USE_THE_ID = "Write the id in place of the name."
_RANKING_WAITS = "That ranking is set aside; the marks and remarks count."
_SPELLINGS = "Correct the cell, or add the word to rubric.spellings in peerbrief.toml."

WORDING = {
    "no_roster": Wording(
        "no_roster", None,
        "There is no roster for this iteration yet, so the file's sheets are set aside.",
        "Add the roster and run again; the sheets are then tried again.",
    ),
    "unplaced": Wording(
        "unplaced", "iteration",
        "It is not known which iteration or cycle the file's sheets belong to, so they are set aside.",
        "Run the file again with --iteration N, move it to inbox/iteration-N/, or fill in its iteration column. "
        "Where there are several cycles, give --cycle too.",
    ),
    "no_rater": Wording("missing_person", "rater_id", "The sheet names no rater, so it is set aside.", _NAME_THEM),
    "no_ratee": Wording(
        "missing_person", "ratee_id", "The sheet does not say whom it is about, so it is set aside.", _NAME_THEM
    ),
    "unknown_rater": Wording(
        "unknown_person", "rater_id", "The rater is not on the roster, so the sheet is set aside.", _NAME_THEM
    ),
    "unknown_ratee": Wording(
        "unknown_person", "ratee_id", "The person rated is not on the roster, so the sheet is set aside.", _NAME_THEM
    ),
    "ambiguous_rater": Wording(
        "ambiguous_person", "rater_id", "The rater's name is ambiguous, so the sheet is set aside.", _USE_THE_ID
    ),
    "ambiguous_ratee": Wording(
        "ambiguous_person", "ratee_id", "The name of the person rated is ambiguous, so the sheet is set aside.",
        _USE_THE_ID,
    ),
    "self_rating": Wording(
        "self_rating", "ratee_id",
        "The rater is also the person rated, and the rubric asks for no self-ratings, so the sheet is set aside.",
        "Correct whom it is about, or delete it from the file. If people do rate themselves, write "
        "self_ratings = true under [rubric] in peerbrief.toml.",
    ),
    "outside_squad": Wording(
        "outside_squad", "ratee_id",
        "The person rated is outside the rater's squad in this iteration, so the sheet is set aside.",
        "Correct the sheet. If someone changed squad, give their roster row the iteration from which it holds.",
    ),
    "unfinished": Wording(
        "unfinished", None,
        "The response was never finished, so it is set aside.",
        "Have the rater finish it and export again, or mark it as finished in the file.",
    ),
    "conflicting_sheets": Wording(
        "conflicting_sheets", None,
        "Another row has the same rater and person rated but differs, and no time tells which is later. "
        "The part that differs is set aside on both.",
        "Delete the wrong row and save the file again, or bring the right one in a new file.",
    ),
    "unknown_mark": Wording(
        "unknown_mark", "assessment", "The assessment is not a mark of the rubric, so only it is set aside.", _SPELLINGS
    ),
    "unknown_score": Wording(
        "unknown_score", None, "The answer is not on its question's scale, so only it is set aside.",
        "Correct the cell, or the question's low, high or labels in peerbrief.toml.",
    ),
    "not_asked": Wording(
        "not_asked", None, "The file answers a question that its cycle's rubric lacks, so those answers are set aside.",
        "Add the question to rubric.questions in peerbrief.toml. `peerbrief rubric` shows what each cycle asks.",
    ),
    "reversed_ranks": Wording(
        "reversed_ranks", "rank",
        "Rankings in this file run against the same raters' marks, as if the other end were meant to be best. They are "
        "set aside until that is settled; the marks and remarks count.",
        'If the highest number is best, write best_rank = "high" under [rubric] in peerbrief.toml, or add "(highest = '
        'best)" to the header. If 1 is best and the ranks are as meant, write best_rank = "low".',
    ),
    "unknown_trait": Wording(
        "unknown_trait", None, "The trait is not in the rubric, so only it and its remark are set aside.", _SPELLINGS
    ),
    "missing_trait": Wording(
        "missing_trait", None, "A remark has no trait, so only that remark is set aside.", "Fill in its trait."
    ),
    "filler_remark": Wording(
        "missing_trait", None, "A remark with no trait seems to be a way of saying N/A, and is left out.",
        "If it should count, fill in its trait.", "notice",
    ),
    "impossible_rank": Wording(
        "impossible_rank", "rank",
        f"The rank is impossible: it is not a whole number within the squad's size. {_RANKING_WAITS}",
        "Correct the rank and run again.",
    ),
    "repeated_rank": Wording(
        "repeated_rank", "rank",
        f"The rank is repeated: the rater gave it to someone else too. {_RANKING_WAITS}",
        "Give each squadmate a different rank and run again.",
    ),
    "thin_ranking": Wording(
        "thin_ranking", "rank",
        "The ranking that starts here covers too few squadmates: it needs at least two, and three quarters of them. "
        + _RANKING_WAITS,
        "Have the rater rank the rest, or mend their other sheets that are set aside.",
    ),
    "squad_closed": Wording(
        "squad_closed", None,
        "The sheet is new or changed since its squad was closed, so it waits.",
        "To count it, run `peerbrief reopen` for the squad. Otherwise take it back with `peerbrief withdraw`.",
    ),
    "withdrawal_waits": Wording(
        "withdrawal_waits", None,
        "The sheet was withdrawn after its squad was closed, so it still counts.",
        "To take it out, run `peerbrief reopen` for the squad.", "notice",
    ),
    "part_erased": Wording(
        "part_erased", None,
        "This version of the sheet leaves blank a part that an earlier one filled, so that part no longer counts.",
        "If that was not meant, fill it in again.", "notice",
    ),
    "correction_undone": Wording(
        "correction_undone", None,
        "This row puts back what another file had corrected. It came later, so it counts.",
        "If the correction should stand, make it in this file too.", "notice",
    ),
}  # fmt: skip
