-- A sheet that says the same may now come from another file or row.
UPDATE screened_remarks AS stored SET source = arriving.source
FROM arriving
WHERE cycle = $cycle AND iteration = $iteration AND stored.source <> arriving.source
    AND stored.candidate_id = arriving.candidate_id AND stored.rater_id = arriving.rater_id
