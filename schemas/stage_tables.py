"""The tables that each stage takes and gives. Most are named after their model."""

from typing import NamedTuple

from polars import DataFrame


class Record(NamedTuple):
    """What the store holds for one iteration, as it was typed."""

    files: DataFrame
    withdrawals: DataFrame
    roster_rows: DataFrame
    closures: DataFrame
    fixes: DataFrame
    ranking_rows: DataFrame
    mark_rows: DataFrame
    remark_rows: DataFrame
    scale_rows: DataFrame


class Validated(NamedTuple):
    members: DataFrame
    rankings: DataFrame
    marks: DataFrame
    remarks: DataFrame
    scores: DataFrame
    own_marks: DataFrame
    loose_remarks: DataFrame
    participation: DataFrame
    problems: DataFrame
    row_counts: DataFrame
    preferred_names: DataFrame  # The company and the whole name of each who goes by another first name.


class Sheets(NamedTuple):
    """The sheets that count, of one squad or of several."""

    members: DataFrame
    rankings: DataFrame
    marks: DataFrame
    remarks: DataFrame
    scores: DataFrame
    own_marks: DataFrame


class SquadTexts(NamedTuple):
    """Without the numbers, so that a corrected rank leaves the work on text in the cache."""

    members: DataFrame
    remarks: DataFrame
    company_names: DataFrame


class Levelled(NamedTuple):
    remarks: DataFrame


class Screened(NamedTuple):
    remarks: DataFrame
    mentions: DataFrame


class ScreenedLoose(NamedTuple):
    remarks: DataFrame


class Recalled(NamedTuple):
    """What a squad's members were told before. `earlier_themes` lacks what this iteration says of them."""

    earlier_results: DataFrame
    earlier_themes: DataFrame
    earlier_scores: DataFrame


class Learnt(NamedTuple):
    predictive_ngrams: DataFrame
    model_scores: DataFrame


class Findings(NamedTuple):
    standings: DataFrame
    mark_counts: DataFrame
    trait_counts: DataFrame
    top_traits: DataFrame
    text_questions: DataFrame
    question_scores: DataFrame
    contributions: DataFrame
    quotes: DataFrame
    themes: DataFrame
    earlier_results: DataFrame
    earlier_themes: DataFrame


class Drafts(NamedTuple):
    sentences: DataFrame
    goals: DataFrame
    forms: DataFrame


class EditedDrafts(NamedTuple):
    """Findings and drafts with staff's edits applied. `reviewed` has what they were before."""

    standings: DataFrame
    mark_counts: DataFrame
    trait_counts: DataFrame
    top_traits: DataFrame
    text_questions: DataFrame
    question_scores: DataFrame
    contributions: DataFrame
    quotes: DataFrame
    themes: DataFrame
    earlier_results: DataFrame
    earlier_themes: DataFrame
    sentences: DataFrame
    goals: DataFrame
    forms: DataFrame
    reviewed: DataFrame


class Signed(NamedTuple):
    """The forms that were signed in a squad, and its members whose forms were signed in another."""

    here: DataFrame
    elsewhere: DataFrame


class Written(NamedTuple):
    """Each of a task's documents without its bytes: path, digest, undrawn and in_place."""

    files: DataFrame


class TranscriptRecord(NamedTuple):
    files: DataFrame
    withdrawals: DataFrame
    roster_rows: DataFrame
    closures: DataFrame
    turn_rows: DataFrame
    score_rows: DataFrame


class ValidatedTranscripts(NamedTuple):
    transcripts: DataFrame
    turns: DataFrame
    matches: DataFrame
    transcript_problems: DataFrame


class CountedTurns(NamedTuple):
    turns: DataFrame
    speakers: DataFrame


class OwnTags(NamedTuple):
    """With nothing to learn from, `tags` is empty and a notice says so."""

    tags: DataFrame
    notices: DataFrame


class Predicted(NamedTuple):
    fit: DataFrame
    predictions: DataFrame


class Correlated(NamedTuple):
    tag_correlations: DataFrame


class TalkFindings(NamedTuple):
    turns: DataFrame
    speakers: DataFrame
    speaker_tags: DataFrame
    action_items: DataFrame
    debrief_points: DataFrame


class CarriedOver(NamedTuple):
    """For each transcript that has any, what its report recalls of the team's earlier talks, as JSON."""

    carried: DataFrame


class Reports(NamedTuple):
    """`reports` and `calendars` have each file's path, and its content as JSON."""

    action_items: DataFrame
    debrief_points: DataFrame
    reports: DataFrame
    calendars: DataFrame
