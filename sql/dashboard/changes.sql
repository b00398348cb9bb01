SELECT candidate_id, previous_iteration, transferred, places_gained, peers, previous_peer_rank, peer_rank
FROM rank_changes WHERE cycle = $cycle AND iteration = $iteration
ORDER BY candidate_id
