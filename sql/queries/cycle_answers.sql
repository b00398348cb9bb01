-- How often a cycle's sheets give each answer, as typed. Free text goes by its question alone.
WITH answers AS (
    SELECT file_id, 'ranking' AS kind, '' AS question, '' AS answer FROM ranking_rows WHERE cycle = $cycle AND rank IS NOT NULL
    UNION ALL SELECT file_id, 'mark', '', mark FROM mark_rows WHERE cycle = $cycle
    UNION ALL SELECT file_id, 'scale', question, answer FROM scale_rows WHERE cycle = $cycle
    UNION ALL SELECT file_id, 'traits', '', trait FROM remark_rows WHERE cycle = $cycle AND side <> 'either'
    UNION ALL SELECT file_id, 'text', trait, '' FROM remark_rows WHERE cycle = $cycle AND side = 'either' AND text IS NOT NULL
)
SELECT kind, question, answer, count(*) AS times FROM answers ANTI JOIN withdrawals USING (file_id) WHERE answer IS NOT NULL GROUP BY ALL
