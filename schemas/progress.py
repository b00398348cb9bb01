"""What the store keeps about the work itself: forms made, concerns found, runs and their tasks. All private."""

from datetime import datetime

from .concerns import LEVELS, TOPICS
from .results import OfCandidate
from .sheets import InSquad, Problems
from .table import Table, column, optional


class Iterations(Table):
    """One iteration that has been worked on. Iteration 0 holds a cycle's unplaced rows."""

    key: str = optional("A hash of all that its results depend on; null while some work is left.")
    waiting: bool = column("Whether a scheduled run left a squad for later.")
    screened_to: int = optional("The last file that had come when its remarks were all screened for concerns.")


class Squads(InSquad):
    """One squad in an iteration."""

    candidates: int = column("Its active candidates.")
    submitted: int = column("Those of them with a sheet on every squadmate and a ranking that counts.")
    closed: bool = column("Whether staff have closed it.")
    state: str = column(
        "published; waiting for sheets; failed; or pending, when a run was narrowed.",
        isin=("published", "waiting", "failed", "pending"),
    )


class Concerns(Table):
    """One remark that a person must read, whether or not its sheet counts. It stays until its subject is purged."""

    cycle: str = column("The training cycle.")
    iteration: int = column("The iteration; 0 for a sheet that has none yet.")
    concern_id: str = column("A hash of its iteration, subject and text as they first were.")
    candidate_id: str = optional("Whom it is about, where that is known.")
    ratee: str = optional("Whom it is about, as typed, where the id is not known.")
    rater_id: str = optional("Who wrote it, where that is known.")
    text: str = column("The remark as written.")
    source: str = column("The file, tab and row that it came from.")
    level: str = column(
        "concern, which blocks signing; doubtful, which is worth a look; or unread, which screening cannot read.",
        isin=tuple(LEVELS),
    )
    topic: str = optional(
        "What it is about; null if unread, or if only an earlier model raised it.", isin=tuple(TOPICS)
    )
    victim: bool = column("Whether the candidate seems to be the victim of someone else.")


class JournalCommit(Table):
    """The last journal of changes to files whose transaction committed."""

    journal_id: str = column("The journal's id.")


class Forms(OfCandidate):
    """One candidate's form."""

    path: str = column("Its file, relative to the workspace.")
    content: str = column("What the template is given, as JSON.")

    class Config:
        unique = ["path"]


class FileProblems(Problems):
    """One problem found while taking a file in."""

    file_id: int = optional("The file; null if it was refused, when the problem lasts only while the file is offered.")


class Runs(Table):
    """One run that had work to do."""

    run_id: str = column("Prefect's id of the flow run.")
    started_at: datetime = column("When it began, in UTC.")
    seconds: float = column("How long the flow took, up to publishing the warehouse.")
    scheduled: bool = column("Whether the schedule started it.")
    outcome: str = column("completed, or failed if any task did.", isin=("completed", "failed"))


class TaskTimings(Table):
    run_id: str = column("The run.")
    stage: str = column("One of the seven stages.")
    subject: str = column("What it worked on: files, an iteration or a squad.")
    started_at: datetime = column("When it began, in UTC.")
    seconds: float = column("How long it took, waiting for a worker included.")
    attempts: int = column("How often it was tried.")
    outcome: str = column("completed, cached or failed.", isin=("completed", "cached", "failed"))


class TaskRuns(TaskTimings):
    """One task of a run."""

    cause: str = optional("Why it failed, with no input text.")
