-- Each iteration's squads that have results, and a value that changes with all that their briefs say of them.
WITH parts AS (
    SELECT cycle, iteration, hash(standings) AS part FROM standings
    UNION ALL SELECT cycle, iteration, hash(members) FROM members
    UNION ALL SELECT cycle, iteration, hash(content) FROM forms
), states AS (
    SELECT cycle, iteration, sum(part) AS forms FROM parts GROUP BY ALL
)
SELECT cycle, iteration, forms, list(DISTINCT [company, platoon, squad]) AS units
FROM standings JOIN states USING (cycle, iteration)
SEMI JOIN members USING (cycle, iteration, candidate_id, company, platoon, squad)
GROUP BY ALL
