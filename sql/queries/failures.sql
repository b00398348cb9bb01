-- What failed in the last run.
SELECT stage, subject, cause FROM task_runs
WHERE outcome = 'failed' AND run_id = (SELECT arg_max(run_id, rowid) FROM runs)
ORDER BY started_at, subject
