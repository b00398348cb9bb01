WITH allowed AS MATERIALIZED (
    SELECT cycle, iteration, candidate_id, rater_id, side, trait, printed AS text
    FROM part.screened_remarks
    SEMI JOIN part.settled USING (cycle, iteration, candidate_id)
    -- Only traits and questions with enough raters are counted there.
    SEMI JOIN (FROM part.trait_counts UNION ALL BY NAME FROM part.text_questions) USING (cycle, iteration, candidate_id, side, trait)
    LEFT JOIN part.reviewed USING (cycle, iteration, candidate_id)
    WHERE quotable(printed, wrong_side) AND remarks_gone IS NOT true
        -- Not what staff have held back or reworded, nor what came after signing.
        AND (publishable IS NULL OR list_contains(publishable, remark_id))
), with_enough_writers AS (
    -- Writers are counted after holding back: were only one left, these would be the remarks of one sheet.
    SELECT cycle, iteration, candidate_id FROM allowed GROUP BY ALL HAVING count(DISTINCT rater_id) >= 3
), as_signed AS (
    -- Once a sheet behind a signed form has gone, the remarks that are left would show which quotes were that rater's.
    SELECT cycle, iteration, candidate_id, side, trait, text
    FROM part.quotes JOIN part.reviewed USING (cycle, iteration, candidate_id)
    WHERE remarks_gone AND list_contains(publishable, remark_id)
)
SELECT * EXCLUDE (rater_id) FROM allowed SEMI JOIN with_enough_writers USING (cycle, iteration, candidate_id)
UNION ALL FROM as_signed
