-- The earlier results of those who are still here. `sharing` is how many had that place in the squad.
WITH earlier AS (
    SELECT *, count(rank) OVER (PARTITION BY iteration, company, platoon, squad, rank) AS sharing
    FROM results WHERE cycle = $cycle AND iteration < $iteration
)
SELECT
    earlier.candidate_id, earlier.iteration, rank, tied, sharing, rank_low, rank_high, squad_size, assessment,
    (earlier.company, earlier.platoon, earlier.squad) <> (now.company, now.platoon, now.squad) AS elsewhere
FROM earlier JOIN candidates now USING (cycle, candidate_id)
WHERE now.iteration = $iteration AND now.active
ORDER BY earlier.candidate_id, earlier.iteration
