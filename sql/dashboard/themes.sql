-- Of this iteration and of the last one with results. A unit's commonest themes are
-- counted by behaviour, so a theme that staff reworded goes under the words that most forms have.
WITH shown AS (
    SELECT DISTINCT iteration FROM results WHERE cycle = $cycle AND iteration <= $iteration ORDER BY iteration DESC LIMIT 2
), wordings AS (
    SELECT behaviour, theme, count(*) AS forms FROM themes SEMI JOIN shown USING (iteration) WHERE cycle = $cycle GROUP BY ALL
), usual AS (
    SELECT behaviour, first(theme ORDER BY forms DESC, theme) AS label FROM wordings GROUP BY behaviour
)
SELECT iteration, candidate_id, side, coalesce(label, theme) AS label, nullif(theme, label) AS own_words, raters
FROM themes SEMI JOIN shown USING (iteration) LEFT JOIN usual USING (behaviour)
WHERE cycle = $cycle
ORDER BY iteration, candidate_id, side, position
