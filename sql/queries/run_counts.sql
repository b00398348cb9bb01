-- The workspace's totals, for a run's artifact in Prefect.
SELECT
    (SELECT count(*) FROM files) AS "files in the workspace",
    (SELECT coalesce(sum(used), 0)::BIGINT FROM row_counts) AS "sheets used",
    (SELECT coalesce(sum(set_aside), 0)::BIGINT FROM row_counts) AS "sheets set aside",
    (SELECT coalesce(sum(superseded), 0)::BIGINT FROM row_counts) AS "sheets superseded",
    (SELECT count(*) FROM forms) AS "forms",
    (SELECT count(*) FROM transcripts) AS "transcripts"
