-- Every transcript, the latest first, with the squad that its team names, if it names one.
WITH units AS (
    SELECT DISTINCT cycle, company, platoon, squad FROM members
), items AS (
    SELECT transcript_id, count(*) AS open_items, min(due) AS next_due FROM action_items WHERE status = 'open' GROUP BY ALL
), points AS (
    SELECT transcript_id, count(*) AS points FROM debrief_points WHERE status = 'open' GROUP BY ALL
)
SELECT
    transcript_id, kind, shared, transcripts.cycle, team_id, date, report, company, platoon, squad,
    coalesce(open_items, 0) AS open_items, next_due, coalesce(points, 0) AS points
FROM transcripts LEFT JOIN items USING (transcript_id) LEFT JOIN points USING (transcript_id)
LEFT JOIN units ON units.cycle = transcripts.cycle AND lower(team_id) = lower(unit_name(company, platoon, squad))
QUALIFY row_number() OVER (PARTITION BY transcript_id ORDER BY company, platoon, squad) = 1
ORDER BY date DESC NULLS LAST, file_id DESC, transcript_id
