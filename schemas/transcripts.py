"""Transcripts in the store: the record of what staff brought and decided, and the results. All private."""

import datetime as dt

from .findings import FINDINGS, ITEM, POINT, POINT_KINDS
from .record import SourceRow
from .table import Table, column, optional

SHARED_KINDS = ("debrief", "exercise")


class OfTranscript(Table):
    transcript_id: str = column("The transcript: as its table names it, or else after its file.")


class Spoken(OfTranscript):
    turn: int = column("The turn's place in the transcript.")
    speaker: str = optional("Who spoke, as the transcript names them; null if it does not.")
    text: str = column("What was said.")
    start_s: float = optional("When the turn began, in seconds from the start.")
    end_s: float = optional("When it ended.")


class TurnRows(Spoken, SourceRow):
    """One turn of a transcript file, or one row of a turns table."""

    team_id: str = optional("The team, as typed.")
    tags: str = optional("The unit's own tags, as typed.")
    kind: str = optional("What its column, option or inbox folder calls the transcript.")
    cycle: str = optional("The cycle that its column, option or inbox folder names.")
    date: dt.date = optional("The day of the talk.")


class ScoreRows(OfTranscript, SourceRow):
    """One row of a scores table."""

    score: float = column("How well the team did.")
    team_id: str = optional("The team, as typed.")
    condition: str = optional("The task or its difficulty, as typed.")


class ActionChanges(OfTranscript):
    """One field that staff set, of an action item or a debrief point, with that as it then stood. The latest holds."""

    change_id: int = column("Counts up from 1.")
    item_id: str = column("Its item_id or point_id.")
    field: str = column("A column of action_items or debrief_points.")
    value: str = optional("Its new value; null clears it.")
    file_id: int = column("The version of the transcript that staff saw.")
    kind: str = optional("That version's kind.")
    item: str = column("The item or point as JSON, by which it is known again in a corrected transcript.")
    made_at: dt.datetime = column("When, in UTC.")
    finding: str = column("item or point.", isin=list(FINDINGS))


class TranscriptWork(Table):
    """The one row that says what the transcripts' results were made from; none while work is left."""

    key: str = column("A hash of all that they depend on.")


class TranscriptFacts(OfTranscript):
    kind: str = optional("Such as debrief or exercise.")
    cycle: str = optional("The cycle that it names, or else the one whose roster fits its speakers best.")
    team_id: str = optional("The team that it names, or else the one squad that its matched speakers are in.")
    date: dt.date = optional("The day of the talk, where the file or its name gives it.")
    score: float = optional("The team's score, from a scores table.")
    condition: str = optional("The task or its difficulty, from a scores table.")
    report: str = column("Its report, relative to the workspace.")


class Transcripts(TranscriptFacts):
    """One transcript, in its latest version."""

    file_id: int = column("The file that gave that version.")
    shared: bool = column("Whether its kind lets it leave private/.")

    class Config:
        unique = ["transcript_id"]


class Turns(Spoken):
    """One turn, with its discourse tags."""

    words: int = column("How many words it has.")
    tags: list[str] = column("The tagger's tags, likeliest first.")
    certainty: float = column("How sure the tagger is, from 0 to 1.")
    unsure: bool = column("Whether the certainty is low enough for a person to check the tags.")
    given_tags: list[str] = column("The unit's own tags, if the turns table had any.")

    class Config:
        unique = ["transcript_id", "turn"]


class OfSpeaker(OfTranscript):
    speaker: str = optional("The speaker, as the transcript names them; null for turns that name nobody.")


class Speakers(OfSpeaker):
    """One speaker in a transcript."""

    candidate_id: str = optional("Who that is on the roster of the transcript's cycle, where it is certain.")
    turns: int = column("Their turns.")
    words: int = column("Their words.")
    share: float = column("Their share of the transcript's words, from 0 to 1.")

    class Config:
        unique = ["transcript_id", "speaker"]


class SpeakerTags(OfSpeaker):
    """One tag in a speaker's profile. A tag that none of their turns has gets no row."""

    tag: str = column("The tag.")
    turns: int = column("Their turns that have it.")
    share: float = column("Those as a share of all their turns. A turn may have several tags.")

    class Config:
        unique = ["transcript_id", "speaker", "tag"]


class ActionItems(OfTranscript):
    """One action item, with staff's changes."""

    position: int = column("Its place among the transcript's items, from 1.")
    item_id: str = column("Its id, as `peerbrief actions` takes it.")
    description: str = column("What is to be done.")
    owner: str = optional("Who is to do it: a name, or all.")
    owner_id: str = optional("The owner's candidate_id in the transcript's cycle, where it is certain.")
    timeframe: str = optional("By when, in the speaker's words.")
    due: dt.date = optional("That as a date, where the day of the talk is known.")
    agreed: bool = column("Whether someone was heard to agree.")
    confidence: float = column("How sure the detector is, from 0 to 1.")
    turns: list[int] = column("The turns behind it; none if staff changed it and it is no longer found.")
    words: str = column("What was said in the turns that describe it.")
    status: str = column("open, closed, or dismissed as no item.", isin=ITEM.states)
    corrected: bool = column("Whether staff have corrected its description, owner or time.")

    class Config:
        unique = ["transcript_id", "position"]


class DebriefPoints(OfTranscript):
    """One decision, thing that went well or thing to improve, with staff's changes."""

    position: int = column("Its place among the transcript's points, from 1.")
    point_id: str = column("Its id, as `peerbrief points` takes it.")
    kind: str = column("decision, went_well or to_improve.", isin=POINT_KINDS)
    text: str = column("What was decided or learnt.")
    confidence: float = column("How sure the detector is, from 0 to 1.")
    turns: list[int] = column("The turns behind it; none if staff changed it and it is no longer found.")
    words: str = column("What was said in those turns.")
    status: str = column("open, or dismissed as no point.", isin=POINT.states)
    corrected: bool = column("Whether staff have corrected its text or kind.")

    class Config:
        unique = ["transcript_id", "position"]


class ScorePredictions(OfTranscript):
    """One transcript's predicted score. There are none unless the predictor beats its baselines."""

    predicted: float = column("The score predicted from the talk.")
    held_out: bool = column("True for a scored transcript, which is predicted by a model that never saw its team.")

    class Config:
        unique = ["transcript_id"]


class Correlation(Table):
    r: float = optional("Pearson's r with the scores; null where it cannot be worked out.")
    low: float = optional("The lower end of its 95% interval.")
    high: float = optional("The upper end.")
    transcripts: int = column("The scored transcripts behind it.")


class PredictorFit(Correlation):
    predictor: str = column("model, or a baseline: word_count or condition.")
    used: bool = column("Whether the model beats its baselines, and so gives predictions.")
    note: str = column("Why it does or does not, in words.")


class TagFit(Correlation):
    tag: str = column("The tag, whose share of a transcript's turns is correlated with its score.")


class PredictorScores(PredictorFit):
    """How well the score predictor, or one baseline, does on teams that were held out."""

    shared: bool = column("True if it learnt from shared transcripts alone; false if from all.")


class TagCorrelations(TagFit):
    """How one tag goes with the scores of debriefs and exercises."""

    class Config:
        unique = ["tag"]


TRANSCRIPT_RECORD: dict[str, type[Table]] = {"turn_rows": TurnRows, "score_rows": ScoreRows}
