-- The cycle whose first roster came last. Cycles that came in one run are all the newest.
WITH begun AS (SELECT cycle, min(batch) AS batch FROM roster_rows JOIN files USING (file_id) GROUP BY cycle)
SELECT cycle FROM begun WHERE batch = (SELECT max(batch) FROM begun)
