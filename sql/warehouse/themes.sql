SELECT cycle, iteration, candidate_id, side, position, theme, raters, behaviour
FROM part.themes SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
WHERE position <= getvariable('themes_per_side')
