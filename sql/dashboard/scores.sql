-- Of this iteration and all before it.
SELECT candidate_id, iteration, question, peers_mean, self_score, team_mean, low, high, best
FROM question_scores WHERE cycle = $cycle AND iteration <= $iteration
ORDER BY candidate_id, iteration, position
