-- The iterations that each file has sheets in.
SELECT file_id, cycle, iteration FROM ranking_rows
UNION SELECT file_id, cycle, iteration FROM mark_rows
UNION SELECT file_id, cycle, iteration FROM remark_rows
UNION SELECT file_id, cycle, iteration FROM scale_rows
ORDER BY ALL
