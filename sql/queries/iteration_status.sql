-- How far each iteration has come.
WITH squad_states AS (
    SELECT
        cycle, iteration, sum(candidates) AS candidates, sum(submitted) AS submitted, count(*) AS squads,
        count_if(closed) AS closed_squads,
        coalesce(list(unit ORDER BY unit) FILTER (has_drafts AND NOT closed AND submitted < candidates), []) AS provisional,
        coalesce(list(unit ORDER BY unit) FILTER (state = 'waiting'), []) AS waiting,
        coalesce(list(unit ORDER BY unit) FILTER (state IN ('failed', 'pending')), []) AS unfinished
    FROM (
        SELECT *, unit_name(company, platoon, squad) AS unit, basis IS NOT NULL AS has_drafts
        FROM squads LEFT JOIN drafted USING (cycle, iteration, company, platoon, squad)
    )
    GROUP BY cycle, iteration
), sheet_counts AS (
    SELECT cycle, iteration, sum(read) AS read, sum(used) AS used, sum(set_aside) AS set_aside, sum(superseded) AS superseded
    FROM row_counts GROUP BY cycle, iteration
), form_paths AS (
    SELECT cycle, iteration, list(path) AS forms, count(version) AS signed, count(*) FILTER (outdated) AS to_amend
    FROM forms LEFT JOIN reviewed USING (cycle, iteration, candidate_id) GROUP BY cycle, iteration
)
SELECT
    squad_states.*, coalesce(read, 0) AS read, coalesce(used, 0) AS used, coalesce(set_aside, 0) AS set_aside,
    coalesce(superseded, 0) AS superseded, coalesce(forms, []) AS forms, coalesce(signed, 0) AS signed,
    coalesce(to_amend, 0) AS to_amend
FROM squad_states LEFT JOIN sheet_counts USING (cycle, iteration) LEFT JOIN form_paths USING (cycle, iteration)
WHERE iteration > 0
ORDER BY cycle, iteration
