-- Every result of a cycle before an iteration, with the squad that gave it. Its leavers count, as they may have rated.
WITH squadmates AS (
    SELECT iteration, company, platoon, squad, list(candidate_id) AS squadmates
    FROM members
    WHERE cycle = $cycle AND iteration < $iteration
        AND (active OR (iteration, candidate_id) IN (SELECT DISTINCT iteration, rater_id FROM screened_remarks WHERE cycle = $cycle))
    GROUP BY ALL
), set_goals AS (
    SELECT iteration, candidate_id, list(text ORDER BY position) AS goals
    FROM goals WHERE cycle = $cycle AND iteration < $iteration GROUP BY ALL
), paragraphs AS (
    SELECT iteration, candidate_id, string_agg(text, ' ' ORDER BY position) AS paragraph
    FROM sentences WHERE cycle = $cycle AND iteration < $iteration GROUP BY ALL
)
SELECT
    candidate_id, iteration AS position, rank, tied, squad_size, raters, assessment, [company, platoon, squad] AS unit,
    coalesce(squadmates.squadmates, []) AS squadmates, coalesce(set_goals.goals, []) AS goals,
    coalesce(paragraph, '') AS paragraph
FROM standings LEFT JOIN squadmates USING (iteration, company, platoon, squad)
LEFT JOIN set_goals USING (iteration, candidate_id) LEFT JOIN paragraphs USING (iteration, candidate_id)
WHERE cycle = $cycle AND iteration < $iteration
ORDER BY candidate_id, iteration
