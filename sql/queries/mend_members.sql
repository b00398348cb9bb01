-- An iteration's active candidates, with whether each is signed for, and whether squadmates were rated but not they.
SELECT
    members.*, version IS NOT NULL AS signed,
    coalesce(raters, 0) = 0 AND median(coalesce(raters, 0)) OVER (PARTITION BY members.company, members.platoon, members.squad) >= 3
        AS unrated
FROM members
LEFT JOIN standings USING (cycle, iteration, candidate_id)
LEFT JOIN reviewed USING (cycle, iteration, candidate_id)
WHERE cycle = $cycle AND iteration = $iteration AND active
ORDER BY members.last_name, members.first_name, candidate_id
