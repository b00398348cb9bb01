SELECT
    cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad,
    question, position, peers_mean, self_score, team_mean, question_scores.raters, low, high, best,
    CASE best WHEN 'high' THEN self_score - peers_mean ELSE peers_mean - self_score END AS self_gap
FROM results JOIN question_scores USING (cycle, iteration, candidate_id)
ORDER BY cycle, iteration, candidate_id, position
