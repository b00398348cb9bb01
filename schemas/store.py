"""Every table of the store, by name. A test holds the migrations to this."""

from . import progress, record, results, review, sheets, transcripts
from .drafts import RESULT_TABLES
from .table import Table

# Each of these also has `cycle` and `iteration`, and is replaced when its iteration is worked on.
OF_ITERATION: dict[str, type[Table]] = {
    "iterations": progress.Iterations,
    "squads": progress.Squads,
    "members": sheets.Members,
    "participation": sheets.Participation,
    "problems": sheets.Problems,
    "row_counts": sheets.RowCounts,
    "drafted": review.Drafted,
    "predictive_ngrams": results.PredictiveNgrams,
    "model_scores": results.ModelScores,
}

# The same, but the rows of a squad that a run did not finish are kept.
OF_CANDIDATE: dict[str, type[Table]] = {
    "rankings": sheets.Rankings,
    "marks": sheets.Marks,
    "scores": sheets.Scores,
    **RESULT_TABLES,
    "screened_remarks": sheets.ScreenedRemarks,
    "forms": progress.Forms,
    "reviewed": review.Reviewed,
}

# Replaced whenever the transcripts are worked on.
OF_ALL_TRANSCRIPTS: dict[str, type[Table]] = {
    "transcript_work": transcripts.TranscriptWork,
    "transcript_problems": sheets.Problems,
    "transcripts": transcripts.Transcripts,
    "score_predictions": transcripts.ScorePredictions,
    "predictor_scores": transcripts.PredictorScores,
    "tag_correlations": transcripts.TagCorrelations,
}

# The same, but the rows of an unchanged transcript that a run did not finish are kept.
OF_TRANSCRIPT: dict[str, type[Table]] = {
    "turns": transcripts.Turns,
    "speakers": transcripts.Speakers,
    "speaker_tags": transcripts.SpeakerTags,
    "action_items": transcripts.ActionItems,
    "debrief_points": transcripts.DebriefPoints,
}

OF_WORKSPACE: dict[str, type[Table]] = {
    **record.RECORD,
    **review.REVIEW_RECORD,
    **transcripts.TRANSCRIPT_RECORD,
    **OF_ALL_TRANSCRIPTS,
    **OF_TRANSCRIPT,
    "action_changes": transcripts.ActionChanges,
    "acknowledgements": record.Acknowledgements,
    "rubrics": record.Rubrics,
    "erased_people": record.ErasedPeople,
    "journal_commit": progress.JournalCommit,
    "concerns": progress.Concerns,
    "file_problems": progress.FileProblems,
    "runs": progress.Runs,
    "task_runs": progress.TaskRuns,
}

TABLES = OF_WORKSPACE | OF_ITERATION | OF_CANDIDATE
