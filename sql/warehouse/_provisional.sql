-- Two versions of a result, one sheet apart, show what that sheet said. So a squad is provisional until it is complete
-- or closed and its drafts have been made since. A signed result has one version, and is never provisional.
CREATE OR REPLACE VIEW part.provisional_squads AS
SELECT cycle, iteration, company, platoon, squad FROM part.drafted WHERE provisional
UNION SELECT cycle, iteration, company, platoon, squad FROM part.squads WHERE NOT closed AND submitted < candidates;

-- The results whose counts and text may be published.
CREATE OR REPLACE VIEW part.settled AS
SELECT cycle, iteration, candidate_id
FROM part.standings ANTI JOIN part.provisional_squads USING (cycle, iteration, company, platoon, squad)
UNION SELECT cycle, iteration, candidate_id FROM part.reviewed WHERE version IS NOT NULL;
