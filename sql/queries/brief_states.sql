-- Each squad that has results, and a value that changes with all that its brief says of them. After a transfer, a
-- candidate may be in the brief of either squad.
WITH parts AS (
    SELECT cycle, iteration, candidate_id, hash(standings) AS part FROM standings
    UNION ALL SELECT cycle, iteration, candidate_id, hash(members) FROM members
    UNION ALL SELECT cycle, iteration, candidate_id, hash(content) FROM forms
    UNION ALL SELECT cycle, iteration, candidate_id, hash(contributions) FROM contributions
    UNION ALL SELECT cycle, iteration, candidate_id, hash(version, outdated) FROM reviewed
), people AS (
    SELECT cycle, iteration, candidate_id, company, platoon, squad FROM members
    UNION SELECT cycle, iteration, candidate_id, company, platoon, squad FROM standings
), with_results AS (
    FROM standings SEMI JOIN members USING (cycle, iteration, candidate_id, company, platoon, squad)
)
SELECT cycle, iteration, [company, platoon, squad] AS unit, sum(part) AS forms
FROM people JOIN parts USING (cycle, iteration, candidate_id)
SEMI JOIN with_results USING (cycle, iteration, company, platoon, squad)
GROUP BY ALL
ORDER BY ALL
