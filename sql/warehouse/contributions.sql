SELECT cycle, iteration, candidate_id, factor, free_rider, self_view
FROM part.contributions SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
