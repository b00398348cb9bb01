SELECT
    cycle, iteration, company, question, low, high, best,
    count(*) AS candidates, avg(peers_mean) AS peers_mean, min(peers_mean) AS lowest_mean,
    max(peers_mean) AS highest_mean, count(self_score) AS self_rated, avg(self_score) AS self_mean,
    avg(self_gap) AS self_gap
FROM scores_by_candidate
GROUP BY cycle, iteration, company, question, low, high, best
ORDER BY cycle, iteration, company, min(position), question, low, high, best
