-- Every active candidate, with or without a result, and every signed form. That stays in the squad it was signed in.
-- `sharing` is how many have that place in the squad.
SELECT
    candidate_id, coalesce(results.last_name, candidates.last_name) AS last_name,
    coalesce(results.first_name, candidates.first_name) AS first_name,
    coalesce(results.company, candidates.company) AS company, coalesce(results.platoon, candidates.platoon) AS platoon,
    coalesce(results.squad, candidates.squad) AS squad,
    rank, tied, rank_low, rank_high, squad_size, raters, assessment, peer_assessment, status, provisional,
    preferred_name, count(rank) OVER (PARTITION BY results.company, results.platoon, results.squad, rank) AS sharing
FROM candidates FULL JOIN results USING (cycle, iteration, candidate_id)
WHERE cycle = $cycle AND iteration = $iteration AND (active OR status IS NOT NULL)
ORDER BY candidate_id
