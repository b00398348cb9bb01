-- A candidate's latest result before an iteration, with its traits and the squad that gave it.
SELECT
    iteration, company, platoon, squad, rank, tied, squad_size, assessment,
    (SELECT list({'side': side, 'trait': trait} ORDER BY position) FROM top_traits
     WHERE cycle = $cycle AND candidate_id = $candidate_id AND iteration = standings.iteration) AS traits
FROM standings
WHERE cycle = $cycle AND candidate_id = $candidate_id AND iteration < $iteration
ORDER BY iteration DESC LIMIT 1
