"""All that the warehouse publishes, by name. To add to it, list a model here and write sql/warehouse/NAME.sql.

The model gives the columns, their types and comments, the stored order and the entry in the data dictionary.
"""

from . import transcripts, warehouse_review, warehouse_transcripts
from . import warehouse_score_views as score_views
from . import warehouse_tables as tables
from . import warehouse_views as views
from .table import Table

# Each starts with `cycle` and `iteration`, and its query reads `part`: the store, cut to the iterations being built.
# Earlier iterations are cached, so code that changes their rows outside a run must call `Workspace.mark_changed`.
OF_ITERATION: dict[str, type[Table]] = {
    "results": tables.Results,
    "top_traits": tables.TopTraits,
    "question_scores": tables.QuestionScores,
    "contributions": tables.Contributions,
    "quotes": tables.Quotes,
    "themes": tables.Themes,
    "sentences": tables.Sentences,
    "goals": tables.Goals,
    "mark_counts": tables.MarkCounts,
    "trait_counts": tables.TraitCounts,
    "remarks": tables.Remarks,
    "candidates": tables.Candidates,
    "participation": tables.Participation,
    "agreement": tables.Agreement,
    "signatures": warehouse_review.Signatures,
    "held_remarks": warehouse_review.HeldRemarks,
    "concern_counts": warehouse_review.ConcernCounts,
    "predictive_ngrams": tables.PredictiveNgrams,
    "model_scores": tables.ModelScores,
    "row_counts": tables.RowCounts,
}

# Built whole every time; its query reads `store`.
OF_WORKSPACE: dict[str, type[Table]] = {
    "runs": tables.Runs,
    "task_runs": tables.TaskRuns,
    "transcripts": warehouse_transcripts.Transcripts,
    "turns": transcripts.Turns,
    "speakers": transcripts.Speakers,
    "speaker_profiles": warehouse_transcripts.SpeakerProfiles,
    "action_items": transcripts.ActionItems,
    "debrief_points": transcripts.DebriefPoints,
    "score_predictions": transcripts.ScorePredictions,
    "predictor_scores": warehouse_transcripts.PredictorScores,
    "tag_correlations": transcripts.TagCorrelations,
}

# Its query reads the tables, and the views before it, by their bare names.
VIEWS: dict[str, type[Table]] = {
    "ranks_by_squad": views.RanksBySquad,
    "ranks_by_platoon": views.RanksByPlatoon,
    "ranks_by_company": views.RanksByCompany,
    "ranks_by_candidate": views.RanksByCandidate,
    "traits_by_candidate": views.TraitsByCandidate,
    "traits_by_squad": views.TraitsBySquad,
    "traits_by_platoon": views.TraitsByPlatoon,
    "traits_by_company": views.TraitsByCompany,
    "scores_by_candidate": score_views.ScoresByCandidate,
    "scores_by_squad": score_views.ScoresBySquad,
    "scores_by_platoon": score_views.ScoresByPlatoon,
    "scores_by_company": score_views.ScoresByCompany,
    "rank_changes": views.RankChanges,
    "trait_changes": views.TraitChanges,
    "score_changes": score_views.ScoreChanges,
    "departures": views.Departures,
}

TABLES = OF_ITERATION | OF_WORKSPACE
