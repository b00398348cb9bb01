-- The squad that each open action item belongs to. A talk has no iteration, so that is the squad that its team names;
-- or else its owner's, by the rosters that had come in by the time that the talk did; or else its owner's latest.
WITH items AS (
    SELECT item_id, cycle, owner_id AS candidate_id, team_id, batch
    FROM action_items JOIN transcripts USING (transcript_id) LEFT JOIN files USING (file_id)
    WHERE status = 'open' AND owner_id IS NOT NULL
), units AS (
    SELECT DISTINCT cycle, company, platoon, squad FROM members
), rostered AS (
    SELECT cycle, candidate_id, company, platoon, squad, iteration, file_id, batch
    FROM roster_rows JOIN files USING (file_id) SEMI JOIN units USING (cycle, company, platoon, squad)
    ANTI JOIN withdrawals USING (file_id)
), possible AS (
    SELECT item_id, company, platoon, squad, 1 AS choice, 0 AS iteration, 0 AS file_id
    FROM items JOIN units USING (cycle) WHERE lower(team_id) = lower(unit_name(company, platoon, squad))
    UNION ALL
    SELECT item_id, company, platoon, squad, 2, iteration, file_id
    FROM items JOIN rostered USING (cycle, candidate_id) WHERE rostered.batch <= items.batch
    UNION ALL
    SELECT item_id, company, platoon, squad, 3, iteration, 0 FROM items JOIN members USING (cycle, candidate_id)
)
SELECT item_id, company, platoon, squad FROM possible
QUALIFY row_number() OVER (PARTITION BY item_id ORDER BY choice, iteration DESC, file_id DESC, company, platoon, squad) = 1
