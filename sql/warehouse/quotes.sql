SELECT cycle, iteration, candidate_id, side, trait, position, text, reason
FROM part.quotes SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
