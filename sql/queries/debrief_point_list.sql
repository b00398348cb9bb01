-- Every decision and lesson, in the order spoken.
SELECT
    point_id, status, transcript_id, transcripts.kind AS transcript_kind, shared, team_id, cycle, date,
    debrief_points.kind, text, confidence, corrected, turns, words
FROM debrief_points JOIN transcripts USING (transcript_id)
ORDER BY date, transcript_id, position
