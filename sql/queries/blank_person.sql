-- Leaves a nameless leaver in a person's place, so that squadmates' ranks stay possible ones.
UPDATE roster_rows
SET candidate_id = $stand_in, last_name = $stand_in, first_name = NULL, preferred_name = NULL, email = NULL, status = 'dropped'
WHERE cycle = $cycle AND candidate_id IN (SELECT unnest($typed))
