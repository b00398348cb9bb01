-- Shows at once that a form is kept as signed. The next run works it out afresh.
UPDATE reviewed SET outdated = false WHERE cycle = $cycle AND iteration = $iteration AND candidate_id = $candidate_id
