SELECT
    company, platoon, squad, candidates, submitted, sheets, expected_sheets, closed, state, provisional,
    round(kendalls_w, 3) AS kendalls_w, round(icc, 3) AS icc
FROM participation LEFT JOIN agreement USING (cycle, iteration, company, platoon, squad)
WHERE cycle = $cycle AND iteration = $iteration
ORDER BY company, platoon, squad
