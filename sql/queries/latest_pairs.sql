-- Who rated whom in each cycle's latest iteration.
WITH pairs AS (
    SELECT cycle, iteration, rater, ratee FROM ranking_rows
    UNION SELECT cycle, iteration, rater, ratee FROM mark_rows
    UNION SELECT cycle, iteration, rater, ratee FROM scale_rows
)
SELECT cycle, iteration, rater, ratee FROM pairs
QUALIFY iteration = max(iteration) OVER (PARTITION BY cycle)
