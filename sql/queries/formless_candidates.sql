-- Active candidates of published squads who have no result.
SELECT
    cycle, iteration, unit_name(company, platoon, squad) AS unit, candidate_id,
    concat_ws(', ', last_name, nullif(first_name, '')) AS name,
    if(
        candidates > 3, 'Fewer than three raters, so a form would not be anonymous. Collect more sheets.',
        'In a squad of three or fewer each could tell who wrote what, so nobody gets a form, a score or a factor. '
        || 'Staff are still told of any concern. For forms, make squads of four or more.'
    ) AS reason,
    candidates <= 3 AS too_small
FROM members JOIN squads USING (cycle, iteration, company, platoon, squad)
ANTI JOIN standings USING (cycle, iteration, candidate_id)
WHERE active AND state = 'published'
ORDER BY ALL
