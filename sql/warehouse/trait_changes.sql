WITH steps AS (
    SELECT
        cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad,
        lag(iteration) OVER (PARTITION BY cycle, candidate_id ORDER BY iteration) AS previous_iteration
    FROM results WHERE NOT provisional QUALIFY previous_iteration IS NOT NULL
), shares AS (
    SELECT cycle, iteration AS named_in, candidate_id, side, trait, share AS named_by FROM traits_by_candidate
)
SELECT
    cycle, iteration, candidate_id, last_name, first_name, company, platoon, squad, side, trait, previous_iteration,
    max(named_by) FILTER (named_in = previous_iteration) AS previous_share,
    max(named_by) FILTER (named_in = iteration) AS share
FROM steps JOIN shares USING (cycle, candidate_id)
WHERE named_in IN (iteration, previous_iteration)
GROUP BY ALL
ORDER BY cycle, iteration, candidate_id, side, trait
