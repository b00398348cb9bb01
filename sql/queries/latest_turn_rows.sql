-- The rows of each transcript's latest version that is not withdrawn, and the file and run that first brought it.
-- A table that is saved again gives no later version of the transcripts that did not change in it. The same
-- bytes are taken in again only when the file is moved back, and then its kind holds again.
WITH given AS (
    SELECT
        transcript_id, file_id, batch, path, sha256,
        sum(hash(turn, speaker, text, team_id, tags, kind, cycle, date)) AS said
    FROM turn_rows JOIN files USING (file_id) GROUP BY ALL
), changes AS (
    SELECT *, said IS DISTINCT FROM lag(said) OVER of_path OR sha256 = lag(sha256) OVER of_path AS changed
    FROM given WINDOW of_path AS (PARTITION BY transcript_id, path ORDER BY file_id)
), dated AS (
    SELECT *, max(file_id) FILTER (changed) OVER (PARTITION BY transcript_id, path ORDER BY file_id) AS since
    FROM changes
), versions AS (
    SELECT
        transcript_id, min(file_id) AS first_file_id, min(batch) AS batch,
        arg_max(file_id, [since, file_id])
            FILTER (file_id NOT IN (SELECT file_id FROM withdrawals WHERE file_id IS NOT NULL)) AS file_id
    FROM dated GROUP BY transcript_id
)
SELECT turn_rows.*, first_file_id, batch FROM turn_rows JOIN versions USING (transcript_id, file_id)
ORDER BY transcript_id, turn, tab, "row"
