-- No count by reason or by candidate: either would say what was written about someone.
SELECT
    cycle, iteration, company, platoon, squad, count(*) AS remarks,
    count(*) FILTER (printed = '') AS held_whole,
    count(*) FILTER (printed <> '' AND kind <> 'ordinary') AS held_in_part,
    count(*) FILTER (quotable(printed, wrong_side) AND NOT list_contains(publishable, remark_id)) AS held_by_staff
FROM part.screened_remarks
SEMI JOIN part.standings USING (cycle, iteration, candidate_id)
ANTI JOIN part.provisional_squads USING (cycle, iteration, company, platoon, squad)
LEFT JOIN part.reviewed USING (cycle, iteration, candidate_id)
WHERE kind <> 'empty'
GROUP BY ALL
HAVING count(DISTINCT candidate_id) >= getvariable('fewest_subjects') AND count(DISTINCT rater_id) >= 3
