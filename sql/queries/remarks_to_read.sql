SELECT candidate_id, rater_id, text, source, alarm, topic, victim
FROM screened_remarks
WHERE cycle = $cycle AND iteration = $iteration AND alarm IS NOT NULL AND candidate_id IN (SELECT unnest($candidates))
