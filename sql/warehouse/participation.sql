WITH counts AS (
    SELECT
        cycle, iteration, company, platoon, squad,
        sum(sheets) AS sheets, sum(expected) AS expected_sheets, count(*) FILTER (ranked) AS rankings
    FROM part.participation GROUP BY ALL
)
SELECT
    cycle, iteration, company, platoon, squad, candidates, submitted, closed, state,
    provisional_squads.squad IS NOT NULL AS provisional,
    coalesce(sheets, 0) AS sheets, coalesce(expected_sheets, 0) AS expected_sheets, coalesce(rankings, 0) AS rankings
FROM part.squads LEFT JOIN counts USING (cycle, iteration, company, platoon, squad)
LEFT JOIN part.provisional_squads USING (cycle, iteration, company, platoon, squad)
