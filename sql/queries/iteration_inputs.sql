-- Each iteration to work on. `inputs` changes whenever something that it depends on does, and `sheets` only with what
-- can change an unedited draft.
WITH sheet_files AS (
    SELECT file_id, cycle, iteration FROM ranking_rows
    UNION SELECT file_id, cycle, iteration FROM mark_rows
    UNION SELECT file_id, cycle, iteration FROM remark_rows
    UNION SELECT file_id, cycle, iteration FROM scale_rows
), places AS (
    SELECT cycle, iteration FROM sheet_files
    UNION SELECT cycle, 1 FROM roster_rows WHERE cycle NOT IN (SELECT cycle FROM sheet_files WHERE iteration > 0)
    UNION SELECT cycle, iteration FROM signatures
), recalled AS (
    -- What a later form takes from an iteration's results.
    SELECT cycle, iteration, hash(candidate_id, company, platoon, squad, rank, tied, squad_size, raters, assessment) AS part
    FROM standings
    UNION ALL SELECT cycle, iteration, hash(candidate_id, side, position, theme, raters, behaviour) FROM themes
    UNION ALL SELECT cycle, iteration, hash(candidate_id, position, text) FROM goals
    UNION ALL SELECT cycle, iteration, hash(candidate_id, question, peers_mean) FROM question_scores
    UNION ALL SELECT cycle, iteration, hash(candidate_id, position, text) FROM sentences
), told AS (
    SELECT cycle, iteration AS earlier, sum(part) AS parts FROM recalled GROUP BY ALL
), causes AS (
    SELECT cycle, iteration, 'file ' || file_id AS cause, true AS moves_drafts FROM sheet_files
    UNION SELECT cycle, places.iteration, 'file ' || file_id, true FROM places JOIN roster_rows USING (cycle)
    UNION SELECT cycle, iteration, 'closure ' || closure_id, NOT closed FROM closures
    UNION SELECT places.cycle, places.iteration, 'withdrawal ' || made_at, true FROM places, withdrawals
    UNION SELECT cycle, places.iteration, 'fix ' || fix_id || undone || made_at, true FROM places JOIN fixes USING (cycle)
    WHERE places.iteration = fixes.iteration OR (kind = 'dropout' AND places.iteration > fixes.iteration)
    -- Any later file may be the placed version of an unplaced one.
    UNION SELECT cycle, iteration, 'file ' || file_id, true FROM places, files WHERE iteration = 0
    UNION SELECT cycle, iteration, 'told ' || earlier || ' ' || parts, true FROM places JOIN told USING (cycle) WHERE earlier < iteration
    UNION SELECT cycle, iteration, 'edit ' || edit_id || made_at, false FROM edits
    UNION SELECT cycle, iteration, 'signature ' || seal, false FROM signatures
    UNION SELECT cycle, iteration, 'kept ' || candidate_id || draft_key, false FROM kept_as_signed
)
SELECT
    cycle, iteration, md5(string_agg(cause, ',' ORDER BY cause)) AS inputs,
    md5(string_agg(cause, ',' ORDER BY cause) FILTER (moves_drafts)) AS sheets, key, waiting
FROM places JOIN causes USING (cycle, iteration) LEFT JOIN iterations USING (cycle, iteration)
GROUP BY cycle, iteration, key, waiting
ORDER BY cycle, iteration
