-- The run that was logged last. Not by its time, as clocks are put back.
SELECT run_id FROM runs ORDER BY rowid DESC LIMIT 1
