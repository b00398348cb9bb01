-- Of the warehouse: the squads whose results lack their counts and text.
SELECT cycle, iteration, list(DISTINCT [company, platoon, squad])
FROM results WHERE provisional GROUP BY ALL ORDER BY ALL
