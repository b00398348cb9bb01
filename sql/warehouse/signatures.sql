WITH retracted AS (
    SELECT cycle, iteration, candidate_id, try_cast(text AS TIMESTAMP) AS made_at FROM store.receipts WHERE kind = 'retraction'
), received AS (
    SELECT
        cycle, iteration, candidate_id, version, min(made_at) FILTER (kind = 'delivery') AS delivered_at,
        arg_min(made_by, made_at) FILTER (kind = 'delivery') AS delivered_by, bool_or(kind = 'rebuttal') AS rebutted
    FROM store.receipts ANTI JOIN retracted USING (cycle, iteration, candidate_id, made_at) GROUP BY ALL
), unsettled AS (
    -- In a reopened squad, the forms that turn "to amend" would show whom one late sheet has moved.
    SELECT cycle, iteration, candidate_id
    FROM (FROM part.members UNION ALL BY NAME FROM part.standings)
    SEMI JOIN part.provisional_squads USING (cycle, iteration, company, platoon, squad) GROUP BY ALL
), latest AS (
    SELECT cycle, iteration, candidate_id, version AS latest, if(unsettled.cycle IS NULL, outdated, NULL) AS outdated
    FROM part.reviewed LEFT JOIN unsettled USING (cycle, iteration, candidate_id) WHERE version IS NOT NULL
)
SELECT
    cycle, iteration, company, platoon, squad, candidate_id, version, made_by AS signed_by, made_at AS signed_at,
    version = latest AS in_force, if(version = latest, outdated, false) AS to_amend,
    delivered_at, delivered_by, coalesce(rebutted, false) AS rebutted
FROM store.signatures JOIN latest USING (cycle, iteration, candidate_id)
LEFT JOIN received USING (cycle, iteration, candidate_id, version)
