"""The warehouse's tables on review: what was signed and delivered, and how much was held back."""

from datetime import datetime

from .disclosure import FEWEST_SUBJECTS, PEOPLE_PER_CONCERN
from .results import OfCandidate
from .sheets import SQUAD_KEY, InSquad
from .table import column, optional
from .warehouse_tables import InIteration


class Signatures(OfCandidate, InSquad, InIteration):
    """One signed version of a form, in the squad that it was signed in. Staff's reasons and notes are left out."""

    version: int = column("1, and then one more for each amendment.", ge=1)
    signed_by: str = column("The staff member's name, as it is on the form.")
    signed_at: datetime = column("When, in UTC.")
    in_force: bool = column("Whether it is the form's latest version, which `results` shows.")
    to_amend: bool = optional(
        "Whether it is in force, and its facts or edits have changed since. Null while its squad is provisional."
    )
    delivered_at: datetime = optional("When its delivery was first recorded, in UTC. Null if no such record stands.")
    delivered_by: str = optional("Who recorded that.")
    rebutted: bool = column("Whether a rebuttal of it is on record.")

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "version"]


class HeldRemarks(InSquad, InIteration):
    """How many of one squad's remarks were kept from print, for whatever reason.

    A squad has no row while it is provisional, or if its remarks are by or about fewer than three people.
    """

    remarks: int = column("Remarks on its candidates who have a result, without empty ones such as N/A.")
    held_whole: int = column("Those of which screening passed nothing.")
    held_in_part: int = column("Those of which screening cut a part.")
    held_by_staff: int = column(
        "Those that could have been quoted, but that staff held back or reworded, or that came after signing."
    )

    class Config:
        unique = ["cycle", "iteration", *SQUAD_KEY]


class ConcernCounts(InIteration):
    """One iteration in which no squad is provisional. There is no count by unit, by topic, or of those still open."""

    concerns: int = optional(
        f"Remarks that screening raised as concerns. Null unless they are about {FEWEST_SUBJECTS} people or more, and "
        f"the roster has {PEOPLE_PER_CONCERN} people for each. So null may also mean none."
    )

    class Config:
        unique = ["cycle", "iteration"]
