-- The files with remarks that came after their iteration was last screened for concerns.
SELECT DISTINCT file_id FROM remark_rows LEFT JOIN iterations USING (cycle, iteration)
WHERE file_id > coalesce(screened_to, 0)
