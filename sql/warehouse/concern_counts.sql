-- One figure for a whole iteration, once all of it is in: a figure that grew squad by squad would give each squad's.
-- Open and closed are not told apart, as an open concern is about someone whose form is still unsigned.
WITH rosters AS (
    SELECT cycle, iteration, count(*) AS people FROM part.members
    ANTI JOIN part.provisional_squads USING (cycle, iteration) WHERE iteration > 0 GROUP BY ALL
), raised AS (
    SELECT cycle, iteration, count(*) AS concerns, count(DISTINCT candidate_id) AS subjects
    FROM store.concerns WHERE level = 'concern' GROUP BY ALL
)
SELECT
    cycle, iteration,
    if(subjects >= getvariable('fewest_subjects') AND people >= getvariable('people_per_concern') * concerns, concerns, NULL) AS concerns
FROM rosters LEFT JOIN raised USING (cycle, iteration)
