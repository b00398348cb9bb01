SELECT transcript_id, position, point_id, kind, text, confidence, turns, words, status, corrected
FROM store.debrief_points SEMI JOIN (FROM store.transcripts WHERE shared) USING (transcript_id)
