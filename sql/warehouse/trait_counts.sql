SELECT cycle, iteration, candidate_id, side, trait, position, raters
FROM part.trait_counts SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
