"""What staff do in review: append-only records with who and when, and what a run makes of them. All private."""

from datetime import datetime

from .results import OfCandidate
from .sheets import InSquad
from .table import Table, column, optional

EDIT_KINDS = (
    "hold", "release", "wording", "quotes", "theme", "no_theme", "paragraph", "goals", "comment", "assessment",
    "action", "undo",
)  # fmt: skip


class StaffRecord(Table):
    cycle: str = column("The training cycle.")
    iteration: int = column("The iteration; 0 for a concern on an unplaced sheet.")
    made_by: str = column("The staff member's name.")
    made_at: datetime = column("When, in UTC.")


class Edits(StaffRecord, OfCandidate):
    """One change to a candidate's draft. For each kind and target, the latest that is not undone holds."""

    edit_id: int = column("Counts up from 1.")
    kind: str = column("What it changes.", isin=EDIT_KINDS)
    target: str = column(
        "A remark's id for a hold, release or wording, with /N to release only that sentence; side/trait for quotes, "
        "a theme's key, an action item's id, the undone edit's id, or for a paragraph the overriding mark that it was "
        "written for. Otherwise empty."
    )
    value: str = optional("The new text, mark or remark ids; null to go back to the draft.")
    source: str = column("A hash of what it replaced.")
    reason: str = optional("Why, in staff's words.")


class Signatures(StaffRecord, InSquad, OfCandidate):
    """One signed version of a form. The highest version is the one in force."""

    version: int = column("1, and then one more for each amendment.", ge=1)
    reason: str = optional("Why it amends the version before.")
    path: str = column("Where its copy goes under out/.")
    file: str = column("The PDF, under private/signed.")
    sha256: str = column("The hash of the PDF.")
    content: str = column("What the template was given, as JSON.")
    result: str = column("The rows that the warehouse gets, as JSON.")
    publishable: list[str] = column("The ids of the remarks that could be published.")
    sheets: list[str] = column("A hash of each sheet behind it, to count the raters between two versions.")
    seal: str = column("A hash of who signed what and when, for `peerbrief verify`.")


class KeptAsSigned(StaffRecord, OfCandidate):
    """One decision not to amend a signed form. It holds until the form's facts or edits change again."""

    version: int = column("The signed version.")
    draft_key: str = column("A hash of the facts and edits of the draft that was turned down.")
    reason: str = optional("Why, in staff's words.")


class Receipts(StaffRecord, OfCandidate):
    """One delivery of a signed form, one rebuttal of it, or the taking back of either."""

    version: int = column("The signed version.")
    kind: str = column("delivery, rebuttal or retraction.", isin=("delivery", "rebuttal", "retraction"))
    text: str = column("A note on the delivery, the candidate's words, or the made_at of the row that is taken back.")


class ConcernActions(StaffRecord):
    """What was done about one concern, which closes it."""

    concern_id: str = column("The concern.")
    candidate_id: str = optional("Whom it is about, where that is known.")
    text: str = column("What was done, in staff's words.")


class Lookups(StaffRecord):
    """One time that staff asked who wrote something."""

    company: str = optional("The squad's company; null for a concern about nobody known.")
    platoon: str = optional("The squad's platoon.")
    squad: str = optional("The squad.")
    candidate_id: str = optional("Whom the writing is about, where that is one known person.")
    kind: str = column("remark, concern or pattern.", isin=("remark", "concern", "pattern"))
    target: str = column("Its id.")


class Reviewed(OfCandidate):
    """One candidate whose stored result has been edited or signed."""

    draft: str = optional("The result as the sheets alone give it, as JSON; null if they no longer give one.")
    peer_assessment: str = optional("The median mark, before any override.")
    publishable: list[str] = column("The ids of the remarks that may be published.")
    version: int = optional("The signed version that the stored result is; null for a draft.")
    outdated: bool = column("Whether the draft now differs from that version, and waits for an amendment.")
    remarks_gone: bool = column("Whether a rater or a remark behind that version no longer counts.")

    class Config:
        unique = ["candidate_id"]


class Drafted(InSquad):
    """One squad that has drafts."""

    basis: str = column("A hash of the sheets, rosters and settings that they were made from.")
    provisional: bool = column("Whether the squad was then neither complete nor closed.")
    key: str = optional("A hash of all that its tasks were given, and of its files; null unless they all ended well.")
    files: list[str] = optional("Its forms and its packet.")


REVIEW_RECORD: dict[str, type[Table]] = {
    "edits": Edits,
    "signatures": Signatures,
    "kept_as_signed": KeptAsSigned,
    "receipts": Receipts,
    "concern_actions": ConcernActions,
    "lookups": Lookups,
}
