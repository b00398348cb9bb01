SELECT cycle, iteration, candidate_id, mark, raters, position
FROM part.mark_counts SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
