-- A number that changes with any stored row that a file gave a cycle. Transcripts and scores stand under no cycle.
WITH hashes AS (
    SELECT file_id, cycle, hash(roster_rows) AS row_hash FROM roster_rows
    UNION ALL SELECT file_id, cycle, hash(ranking_rows) FROM ranking_rows
    UNION ALL SELECT file_id, cycle, hash(mark_rows) FROM mark_rows
    UNION ALL SELECT file_id, cycle, hash(remark_rows) FROM remark_rows
    UNION ALL SELECT file_id, cycle, hash(scale_rows) FROM scale_rows
    UNION ALL SELECT file_id, NULL, hash(turn_rows) FROM turn_rows
    UNION ALL SELECT file_id, NULL, hash(score_rows) FROM score_rows
)
SELECT file_id, cycle, sum(row_hash) AS checksum FROM hashes GROUP BY ALL
