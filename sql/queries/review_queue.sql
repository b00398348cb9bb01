-- Everyone in an iteration who is active or has a signed form, with what needs a person. Within a squad the order does
-- not change as forms are edited and signed. $units is a list of [company, platoon, squad], or null for all.
-- result_unit is the squad that gave the result. After a transfer a signed form stays there, unless it is to amend.
-- $raised lists the candidate of each concern that shows in this iteration, $open of each that is open, and
-- $at_risk of each of those that is a risk to life.
WITH as_signed AS (
    SELECT candidate_id, company, platoon, squad, last_name, first_name
    FROM standings JOIN reviewed USING (cycle, iteration, candidate_id)
    WHERE cycle = $cycle AND iteration = $iteration AND version IS NOT NULL AND NOT outdated
), people AS (
    SELECT candidate_id, company, platoon, squad, last_name, first_name FROM members ANTI JOIN as_signed USING (candidate_id)
    WHERE cycle = $cycle AND iteration = $iteration AND active
    UNION ALL FROM as_signed
), found AS (
    SELECT candidate_id, rank, tied, squad_size, raters, above, within, below, assessment, band, version, outdated,
        if(outdated IS NULL, assessment, peer_assessment) AS by_peers, path IS NOT NULL AS has_form,
        [company, platoon, squad] AS result_unit, factor, free_rider, self_view
    FROM standings LEFT JOIN contributions USING (cycle, iteration, candidate_id)
    LEFT JOIN reviewed USING (cycle, iteration, candidate_id) LEFT JOIN forms USING (cycle, iteration, candidate_id)
    WHERE cycle = $cycle AND iteration = $iteration
), retracted AS (
    SELECT cycle, iteration, candidate_id, try_cast(text AS TIMESTAMP) AS made_at FROM receipts WHERE kind = 'retraction'
), received AS (
    SELECT candidate_id, version, bool_or(kind = 'delivery') AS delivered, bool_or(kind = 'rebuttal') AS rebutted
    FROM receipts ANTI JOIN retracted USING (cycle, iteration, candidate_id, made_at)
    WHERE cycle = $cycle AND iteration = $iteration GROUP BY ALL
), flagged AS (
    SELECT
        people.*, result_unit, rank, tied, squad_size, raters, assessment, version, coalesce(has_form, false) AS has_form,
        coalesce(outdated, false) AS outdated, list_contains($raised::TEXT[], candidate_id) AS concerns,
        list_contains($open::TEXT[], candidate_id) AS open_concerns,
        list_contains($at_risk::TEXT[], candidate_id) AS risk_to_life,
        factor, coalesce(free_rider, false) AS free_rider, self_view,
        coalesce(delivered, false) AS delivered, coalesce(rebutted, false) AS rebutted,
        coalesce(band = 'below', list_contains($below_marks, assessment), false) AS below_standard,
        coalesce(list_contains($below_marks, by_peers), false) AS below_by_peers,
        coalesce(raters < 4 OR 3 * raters < 2 * (squad_size - 1) OR ($ranked AND rank IS NULL)
            OR ($marked AND above + within + below = 0), false)
            AND raters IS NOT NULL AS thin,
        coalesce(
            above + within + below > 0 AND (
                2 * greatest(above, within, below) <= above + within + below
                OR (least(above, below) > 1 AND 4 * least(above, below) >= above + within + below)
            ), false
        ) AS divided,
        candidate_id IN (
            SELECT candidate_id FROM edits WHERE cycle = $cycle AND iteration = $iteration
            GROUP BY candidate_id HAVING 2 * count_if(kind = 'undo') < count(*)
        ) AS edited
    FROM people LEFT JOIN found USING (candidate_id) LEFT JOIN received USING (candidate_id, version)
)
SELECT flagged.*, preferred_name, has_form AND (version IS NULL OR outdated) AS to_sign
FROM flagged LEFT JOIN (
    SELECT candidate_id, preferred_name FROM members WHERE cycle = $cycle AND iteration = $iteration
) USING (candidate_id)
WHERE $units IS NULL OR list_contains($units, [company, platoon, squad])
ORDER BY company, platoon, squad, NOT risk_to_life, NOT concerns, NOT below_by_peers, NOT free_rider, NOT (thin OR divided), NOT has_form, rank, last_name, candidate_id
