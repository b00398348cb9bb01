-- The rater and ratee, as typed but in lower case, of each sheet that an iteration has from a file that stands.
WITH parts AS (
    SELECT file_id, cycle, iteration, rater, ratee FROM ranking_rows
    UNION ALL SELECT file_id, cycle, iteration, rater, ratee FROM mark_rows
    UNION ALL SELECT file_id, cycle, iteration, rater, ratee FROM remark_rows
    UNION ALL SELECT file_id, cycle, iteration, rater, ratee FROM scale_rows
)
SELECT DISTINCT lower(rater) AS rater, lower(ratee) AS ratee
FROM parts ANTI JOIN withdrawals USING (file_id)
WHERE parts.cycle = $cycle AND parts.iteration = $iteration
