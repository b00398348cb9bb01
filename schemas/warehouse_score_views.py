"""The warehouse's views of scores on scales."""

from . import results
from .sheets import SQUAD_KEY, InSquad
from .table import Table, column, optional
from .warehouse_tables import InIteration
from .warehouse_views import InCompany, InPlatoon, Placed

# A form that was signed before a scale was changed keeps the old one, and the two are never averaged together.
_SCALE = ["question", "low", "high", "best"]


class ScoresByCandidate(results.PrintedScores, Placed):
    """One scale that at least three peers answered on a candidate, with the candidate's name and squad."""

    self_gap: float = optional("How much better they scored themselves than their peers did; negative is worse.")

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "question"]


class UnitScores(Table):
    question: str = column("The question's name, in lower case.")
    low: int = column("The scale's lowest score.")
    high: int = column("Its highest.")
    best: str = column("Which end is best: low or high.", isin=("low", "high"))
    candidates: int = column("Candidates whom at least three peers scored on it.")
    peers_mean: float = column("The mean of their peers' means, so each candidate counts once.")
    lowest_mean: float = column("The lowest of those means.")
    highest_mean: float = column("The highest.")
    self_rated: int = column("Those of the candidates who scored themselves.")
    self_mean: float = optional("The mean of their own scores.")
    self_gap: float = optional("How much better they scored themselves than their peers did, on average.")


class ScoresBySquad(UnitScores, InSquad, InIteration):
    """One scale in a squad."""

    class Config:
        unique = ["cycle", "iteration", *SQUAD_KEY, *_SCALE]


class ScoresByPlatoon(UnitScores, InPlatoon):
    """One scale in a platoon."""

    class Config:
        unique = ["cycle", "iteration", "company", "platoon", *_SCALE]


class ScoresByCompany(UnitScores, InCompany):
    """One scale in a company."""

    class Config:
        unique = ["cycle", "iteration", "company", *_SCALE]


class ScoreChanges(Placed):
    """One scale of a candidate, beside the last iteration in which they had a score on that same scale."""

    question: str = column("The question's name, in lower case.")
    previous_iteration: int = column("The iteration compared with.")
    transferred: bool = column("Whether they were in another squad then, and so had other raters.")
    previous_mean: float = column("The mean of the peers' scores then.")
    peers_mean: float = column("The mean of the peers' scores now.")
    gain: float = column("The difference; positive is better, whichever end of the scale is best.")
    previous_self_score: float = optional("Their own score then.")
    self_score: float = optional("Their own score now.")

    class Config:
        unique = ["cycle", "iteration", "candidate_id", "question"]
