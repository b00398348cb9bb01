SELECT cycle, iteration, candidate_id, question, position, peers_mean, self_score, team_mean, raters, low, high, best
FROM part.question_scores SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
