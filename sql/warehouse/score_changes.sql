WITH steps AS (
    SELECT
        cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad, question, position, best,
        lag(iteration) OVER same_scale AS previous_iteration,
        lag([company, platoon, squad]) OVER same_scale <> [company, platoon, squad] AS transferred,
        lag(peers_mean) OVER same_scale AS previous_mean, peers_mean,
        lag(self_score) OVER same_scale AS previous_self_score, self_score
    FROM scores_by_candidate
    WINDOW same_scale AS (PARTITION BY cycle, candidate_id, question, low, high, best ORDER BY iteration)
)
SELECT
    cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad, question,
    previous_iteration, transferred, previous_mean, peers_mean,
    CASE best WHEN 'high' THEN peers_mean - previous_mean ELSE previous_mean - peers_mean END AS gain,
    previous_self_score, self_score
FROM steps WHERE previous_iteration IS NOT NULL
ORDER BY cycle, iteration, candidate_id, position
