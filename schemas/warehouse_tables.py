"""The warehouse's tables. Only the columns named here can be published."""

from . import progress, results, sheets
from .disclosure import FEWEST_RANKINGS, MOST_AGREEMENT
from .table import Table, column, optional


class InCycle(Table):
    cycle: str = column("The training cycle.")


class InIteration(InCycle):
    iteration: int = column("The iteration, from 1.")


class Candidates(sheets.Members, InIteration):
    """One person on the roster in an iteration, with or without a result."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id"]


class Results(results.Standings, InIteration):
    """One candidate's result in an iteration. A candidate with fewer than three raters has none."""

    assessment: str = optional("The mark on the form: the peers' median, unless staff have overridden it.")
    peer_assessment: str = optional("The peers' median mark. Null with fewer than three marks, when the counts are 0.")
    relative_rank: float = optional("Rank over squad size, to compare across squads; lower is better.")
    raters: int = optional("Squadmates whose sheet on the candidate counts. Null while provisional.", ge=3)
    above: int = optional("Marks above the standard. Null while provisional.", ge=0)
    within: int = optional("Marks at the standard. Null while provisional.", ge=0)
    below: int = optional("Marks below the standard. Null while provisional.", ge=0)
    paragraph: str = optional("The paragraph on the form. Null while provisional.")
    status: str = column("draft, or signed. A signed result stays as it was signed.")
    provisional: bool = column(
        "Whether it is a draft from a squad that is neither complete nor closed. Then no table has its counts or text."
    )

    class Config:
        unique = ["cycle", "iteration", "candidate_id"]


class MarkCounts(results.MarkCounts, InIteration):
    """One mark of the rubric for a candidate who has an assessment."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "position"]


class TraitCounts(results.TraitCounts, InIteration):
    """One trait that at least two raters named on one side for a candidate."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "side", "position"]


class TopTraits(TraitCounts):
    """One of the traits on a candidate's form."""

    raters: int = optional("How many raters named it. Null while the result is provisional.", ge=2)


class QuestionScores(results.PrintedScores, InIteration):
    """One scale that at least three peers answered on a candidate."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "position"]


class Contributions(results.Contributions, InIteration):
    """One candidate whom at least three peers scored on the scales that count."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id"]


class Quotes(results.PrintedQuotes, InIteration):
    """One remark printed on a candidate's form."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "side", "trait", "position"]


class Themes(results.PrintedThemes, InIteration):
    """One behaviour that at least two raters describe, and that a candidate's form names."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "side", "position"]


class Goals(results.Goals, InIteration):
    """One goal that a candidate's form ends with."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "position"]


class Sentences(results.PrintedSentences, InIteration):
    """One sentence of a candidate's paragraph, which is these joined by spaces."""

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "position"]


class Remarks(results.OfTrait, InIteration):
    """One remark's safe part: on its right side, and of a trait that two named or a question that three answered.

    A candidate's remarks are here only if three raters or more wrote them. Two rows can be the same.
    """

    text: str = column("The remark as it would be printed.")


class PredictiveNgrams(results.NgramWeights, InIteration):
    """One n-gram that a model of the iteration weighs. Only n-grams of printable text by three raters or more."""

    class Config:
        unique = ["cycle", "iteration", "model", "target", "ngram"]


class ModelScores(results.ModelScores, InIteration):
    """How well one model of the iteration predicts one target, with whole squads held out."""

    class Config:
        unique = ["cycle", "iteration", "model", "target"]


class Participation(progress.Squads, InIteration):
    """How much of one squad's work is in, as counts only."""

    provisional: bool = column("Whether it is neither complete nor closed, or has not been worked on since.")
    sheets: int = column("Sheets by its active candidates that count.")
    expected_sheets: int = column("One for each active candidate on each active squadmate.")
    rankings: int = column("Its active candidates whose ranking counts.")

    class Config:
        unique = ["cycle", "iteration", *sheets.SQUAD_KEY]


class Agreement(sheets.InSquad, InIteration):
    """How far the raters of one squad with results agree, over the candidates who have a rank or an assessment.

    A provisional squad has no row.
    """

    rankings: int = column("Raters whose ranking counts.")
    ranked: int = column("Candidates with a rank.")
    kendalls_w: float = optional(
        "Kendall's W of the rankings, generalised to incomplete ones: 0 is no agreement and 1 is full. "
        "Null when `spearman` is."
    )
    spearman: float = optional(
        f"The mean rank correlation of two raters, which W is made from; 0 is chance, and {MOST_AGREEMENT} stands for "
        f"that or more. Null with fewer than {FEWEST_RANKINGS} rankings or ranked candidates."
    )
    markers: int = column("Raters whose marks count.")
    assessed: int = column("Candidates with an assessment.")
    icc: float = optional(
        "ICC(1,1): the reliability of one rater's mark; 0 is chance. "
        "Null with fewer than three assessed candidates, or when all marks are the same."
    )
    icc_mean: float = optional(
        "ICC(1,k): the reliability of a candidate's mean mark. Also null when all the means are the same."
    )

    class Config:
        unique = ["cycle", "iteration", *sheets.SQUAD_KEY]


class RowCounts(sheets.SheetCounts, InIteration):
    """What became of an iteration's sheets: read = used + set_aside + superseded. Iteration 0 holds unplaced ones."""

    class Config:
        unique = ["cycle", "iteration"]


class Runs(progress.Runs):
    """One run that had work to do."""

    class Config:
        unique = ["run_id"]


class TaskRuns(progress.TaskTimings):
    """One task of a run. The cause of a failure may name a file, so only `peerbrief status` gives it."""
