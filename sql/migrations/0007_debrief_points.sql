-- Decisions and lessons. Staff's changes to them are kept with those to action items.

CREATE TABLE debrief_points (
    transcript_id TEXT NOT NULL, position BIGINT NOT NULL, point_id TEXT NOT NULL, kind TEXT NOT NULL,
    text TEXT NOT NULL, confidence DOUBLE NOT NULL, turns BIGINT[] NOT NULL, words TEXT NOT NULL, status TEXT NOT NULL,
    corrected BOOLEAN NOT NULL
);

ALTER TABLE action_changes ADD COLUMN finding TEXT DEFAULT 'item';
