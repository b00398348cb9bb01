SELECT cycle, iteration, candidate_id, position, text, behaviour
FROM part.goals SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
