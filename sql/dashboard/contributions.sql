-- Of this iteration and all before it.
SELECT candidate_id, iteration, factor, free_rider, self_view
FROM contributions WHERE cycle = $cycle AND iteration <= $iteration
ORDER BY candidate_id, iteration
