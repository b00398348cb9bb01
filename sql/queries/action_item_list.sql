-- Every action item, in the order spoken.
SELECT
    item_id, status, transcript_id, kind, shared, team_id, cycle, date, owner, owner_id, description, timeframe, due,
    agreed, confidence, corrected, turns, words
FROM action_items JOIN transcripts USING (transcript_id)
ORDER BY date, transcript_id, position
