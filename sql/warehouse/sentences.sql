SELECT cycle, iteration, candidate_id, position, bin, text, reason
FROM part.sentences SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
