-- Every concern that is still open, with whom it is about.
WITH names AS (
    SELECT cycle, candidate_id, arg_max(concat_ws(', ', last_name, nullif(first_name, '')), iteration) AS name
    FROM members GROUP BY ALL
)
SELECT
    cycle, iteration, concern_id, candidate_id, source, text, level, topic, victim,
    coalesce(nullif(concat_ws(' ', candidate_id, name), ''), ratee, 'unknown') AS about
FROM concerns LEFT JOIN names USING (cycle, candidate_id)
ANTI JOIN concern_actions USING (cycle, concern_id)
ORDER BY level, cycle, iteration, candidate_id, concern_id
