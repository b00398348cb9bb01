SELECT cycle, iteration, candidate_id, side, trait, position, if(settled.candidate_id IS NULL, NULL, raters) AS raters
FROM part.top_traits LEFT JOIN part.settled USING (cycle, iteration, candidate_id)
