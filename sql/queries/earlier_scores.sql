-- The scores of each candidate's last result before an iteration.
WITH last_results AS (
    SELECT cycle, candidate_id, max(iteration) AS iteration
    FROM standings WHERE cycle = $cycle AND iteration < $iteration GROUP BY ALL
)
SELECT candidate_id, question, peers_mean
FROM question_scores SEMI JOIN last_results USING (cycle, iteration, candidate_id)
ORDER BY candidate_id, question
