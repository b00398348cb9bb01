-- The last file id, batch, closure id, edit id and fix id in use. Decisions count, so that a purge frees no number that they hold.
SELECT
    greatest((SELECT max(file_id) FROM files), (SELECT max(file_id) FROM withdrawals), 0) AS file_id,
    greatest(
        (SELECT max(batch) FROM files), (SELECT max(batch) FROM withdrawals), (SELECT max(batch) FROM closures), 0
    ) AS batch,
    greatest((SELECT max(closure_id) FROM closures), 0) AS closure_id,
    greatest((SELECT max(edit_id) FROM edits), 0) AS edit_id,
    greatest((SELECT max(fix_id) FROM fixes), 0) AS fix_id
