-- Every active candidate, with their factor and scores where they have any.
WITH means AS (
    SELECT candidate_id, map(list(question ORDER BY position), list(peers_mean ORDER BY position)) AS means
    FROM question_scores WHERE cycle = $cycle AND iteration = $iteration GROUP BY ALL
)
SELECT
    candidate_id, candidates.last_name, candidates.first_name, company, platoon, squad, results.raters, factor, free_rider,
    self_view, means, participation.provisional, participation.candidates AS squad_size
FROM candidates JOIN participation USING (cycle, iteration, company, platoon, squad)
LEFT JOIN (SELECT cycle, iteration, candidate_id, raters FROM results) results USING (cycle, iteration, candidate_id)
LEFT JOIN contributions USING (cycle, iteration, candidate_id) LEFT JOIN means USING (candidate_id)
WHERE cycle = $cycle AND iteration = $iteration AND active
ORDER BY company, platoon, squad, candidates.last_name, candidates.first_name, candidate_id
