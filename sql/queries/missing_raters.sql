-- Raters who owe a sheet or a ranking, in iterations that have begun.
SELECT
    cycle, iteration, unit_name(members.company, members.platoon, members.squad) AS unit, candidate_id,
    concat_ws(', ', last_name, nullif(first_name, '')) AS name, sheets, expected, ranked
FROM (SELECT *, rater_id AS candidate_id FROM participation) JOIN members USING (cycle, iteration, candidate_id)
WHERE (sheets < expected OR (NOT ranked AND expected >= 3))
    AND (cycle, iteration) IN (SELECT cycle, iteration FROM row_counts)
ORDER BY ALL
