"""What the pipeline finds for a squad. In the store and the warehouse each table also has `cycle` and `iteration`."""

from .rubric import BANDS, REMARK_SIDES, SIDES
from .sheets import InSquad
from .table import Table, column, optional

MIN_THEME_RATERS = 2
MOST_GOALS = 2
THEMES_PER_SIDE = 4  # On a form, and so in the warehouse.


class OfCandidate(Table):
    candidate_id: str = column("The candidate's id, as on the roster.")


class OfTrait(OfCandidate):
    side: str = column("positive or negative; either for a free-text question with no side.", isin=REMARK_SIDES)
    trait: str = column("A trait of the rubric. For a remark, it may be the name of a free-text question.")


class Standings(InSquad, OfCandidate):
    """One candidate with at least three raters."""

    last_name: str = column("The last name.")
    first_name: str = column("The first name.")
    rank: int = optional("The place in the squad; 1 is best. Null with fewer than three counted rankings.", ge=1)
    tied: bool = column("Whether a squadmate shares the place.")
    rank_low: int = optional("The best place that the rankings leave likely. Null with few rankings.", ge=1)
    rank_high: int = optional("The worst place that they leave likely. Null with few rankings.", ge=1)
    squad_size: int = column("The squad's active candidates.", ge=1)
    raters: int = column("Squadmates whose sheet on the candidate counts.", ge=3)
    above: int = column("Marks above the standard.", ge=0)
    within: int = column("Marks at the standard.", ge=0)
    below: int = column("Marks below the standard.", ge=0)
    assessment: str = optional("The median mark. Null with fewer than three marks, when the counts are 0 too.")
    band: str = optional("Where the assessment stands against the standard: above, within or below.", isin=BANDS)
    self_assessment: str = optional("The mark that the candidate gave themselves, where the rubric asks for one.")

    class Config:
        unique = ["candidate_id"]


class MarkCounts(OfCandidate):
    """One mark of the rubric for a candidate who has an assessment."""

    mark: str = column("The mark.")
    raters: int = column("How many raters gave it.", ge=0)
    position: int = column("The mark's place in the rubric; 1 is best.", ge=1)

    class Config:
        unique = ["candidate_id", "mark"]


class TraitCounts(OfTrait):
    """One trait that at least two raters named on one side for a candidate."""

    position: int = column("1 for the trait named most on its side; ties go in the rubric's order.", ge=1)
    raters: int = column("How many raters named it.", ge=2)

    class Config:
        unique = ["candidate_id", "side", "trait"]


class TopTraits(TraitCounts):
    """One of the traits on a candidate's form."""


class TextQuestions(TraitCounts):
    """One free-text question that at least three raters answered on a candidate."""


class PrintedScores(OfCandidate):
    """One scale that at least three peers answered on a candidate."""

    question: str = column("The question's name, in lower case.")
    position: int = column("Its place among the rubric's scales, from 1.", ge=1)
    peers_mean: float = column("The mean of the peers' scores. A worded scale counts from 1, its worst.")
    self_score: float = optional("The candidate's own score, which is in no mean.")
    team_mean: float = optional("The mean of the squad's peers_mean; null unless three candidates have one.")
    raters: int = column("How many peers answered.", ge=3)
    low: int = column("The scale's lowest score.")
    high: int = column("Its highest.")
    best: str = column("Which end is best: low or high.", isin=("low", "high"))


class QuestionScores(PrintedScores):
    """One scale that at least three peers answered on a candidate, with the last result on it."""

    earlier_mean: float = optional("The peers_mean of the candidate's last result.")

    class Config:
        unique = ["candidate_id", "question"]


class Contributions(OfCandidate):
    """One candidate whom at least three peers scored on the scales that count. For staff; no form shows it."""

    factor: float = column("The share of the work by peers' scores; 1 is the squad's mean.", ge=0)
    free_rider: bool = column("Whether the factor is low enough to look into.")
    self_view: str = optional("above or below, if the self-rating is far from the peers'.", isin=("above", "below"))

    class Config:
        unique = ["candidate_id"]


class PrintedQuotes(OfTrait):
    """One remark printed on a candidate's form."""

    position: int = column("Its place under the trait, from 1.", ge=1)
    text: str = column("The remark as printed.")
    reason: str = column("Why it was chosen, in a sentence that names no rater and quotes no other remark.")


class Quotes(PrintedQuotes):
    """One remark printed on a candidate's form, with the remarks behind it."""

    remark_id: str = column("The remark that it is. Private.")
    covers: list[str] = column("The ids of the remarks that it speaks for. Private.")

    class Config:
        unique = ["candidate_id", "side", "trait", "position"]


class PrintedThemes(OfCandidate):
    """One behaviour that at least two raters describe."""

    side: str = column("positive or negative.", isin=SIDES)
    position: int = column("1 for the one that most raters describe on its side.", ge=1)
    theme: str = column("What the candidate does, in the catalogue's words or staff's; or the raters' shared words.")
    raters: int = column("How many raters describe it.", ge=2)
    behaviour: str = optional("Its id in the catalogue; null if it is named from the raters' shared words.")


class Themes(PrintedThemes):
    """One behaviour that at least two raters describe, with the remarks behind it. A form names the first few."""

    remark_ids: list[str] = column("The remarks that describe it. Private.")
    shown_in: list[str] = column("Those of them whose printed part describes it, the best to quote first. Private.")

    class Config:
        unique = ["candidate_id", "side", "position"]


class Goals(OfCandidate):
    """One goal that a candidate's form ends with."""

    position: int = column("Its place on the form, from 1.", ge=1)
    text: str = column("The goal as printed.")
    behaviour: str = optional("The id of the behaviour that it is for; null for a general goal, or one by staff.")

    class Config:
        unique = ["candidate_id", "position"]


class EarlierResults(OfCandidate):
    """One of a candidate's results from an earlier iteration of the cycle, as signed if it was."""

    position: int = column("That iteration.", ge=1)
    rank: int = optional("The place in the squad then.")
    tied: bool = column("Whether a squadmate shared it.")
    squad_size: int = column("The squad's size then.")
    raters: int = column("How many raters there were.")
    assessment: str = optional("The mark on that form.")
    transferred: bool = column("Whether that was in another squad.")
    squadmates_gone: int = column("How many squadmates of that time are not squadmates now.")
    goals: list[str] = column("The goals that were set.")
    paragraph: str = column("The paragraph, so that its advice is not repeated.")

    class Config:
        unique = ["candidate_id", "position"]


class EarlierThemes(PrintedThemes):
    """One theme of a candidate's last result, with what this iteration's remarks say of it."""

    raised_again: bool = column("Whether any remark may be about it still, however faintly.")
    improved_for: int = column("How many raters say that it has got better.", ge=0)
    improved_in: list[str] = column("The ids of their remarks. Private.")


class PrintedSentences(OfCandidate):
    """One sentence of a candidate's paragraph, which is these joined by spaces."""

    position: int = column("Its place in the paragraph, from 1.", ge=1)
    bin: str = column("What it speaks for: a bin of the bank such as tact-negative, theme-SIDE, or advice.")
    text: str = column("The sentence as printed.")
    reason: str = column("Why it was chosen, in a sentence that names no rater and quotes no remark.")


class Sentences(PrintedSentences):
    """One sentence of a candidate's paragraph, with the remarks behind it."""

    remark_ids: list[str] = column("The remarks that led to it. Private.")

    class Config:
        unique = ["candidate_id", "position"]


class NgramWeights(Table):
    model: str = column("correlation or regression.", isin=("correlation", "regression"))
    target: str = column("What it predicts: rank (over squad size), assessment, or a pair such as tact-negative.")
    ngram: str = column("One to three stems or lemmas.")
    phrase: str = column("The n-gram in readable words.")
    weight: float = column("Pearson's r, or the coefficient. For rank and assessment, positive goes with doing worse.")
    spearman: float = optional("Spearman's rho; null for regression.")


class PredictiveNgrams(NgramWeights):
    """One n-gram that a model of the iteration weighs. Only n-grams of ordinary remarks by three raters or more."""

    raters: int = column("How many raters used it.", ge=3)

    class Config:
        unique = ["model", "target", "ngram"]


class ModelScores(Table):
    """How well one model of the iteration predicts one target, with whole squads held out."""

    model: str = column("correlation or regression.")
    target: str = column("rank, assessment or trait.")
    metric: str = column("What `score` and `baseline` measure.")
    score: float = optional("The model's figure; null with too little data.")
    baseline: float = optional("The same figure for a guess that ignores the remarks.")
    used: bool = column("Whether the model may rate sentences.")
    note: str = column("The data behind the figure, or why the model is left out.")

    class Config:
        unique = ["model", "target"]
