-- Of the warehouse: the squads whose results lack their counts and text.
SELECT cycle, iteration, list(DISTINCT concat_ws('/', company, platoon, squad) ORDER BY concat_ws('/', company, platoon, squad))
FROM results WHERE provisional GROUP BY ALL ORDER BY ALL
