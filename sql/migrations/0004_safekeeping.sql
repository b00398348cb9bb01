-- What keeps signed forms, concerns and erasures whole. schemas/ describes every column.

CREATE TABLE journal_commit (journal_id TEXT NOT NULL);

CREATE TABLE erased_people (
    cycle TEXT, stand_in TEXT NOT NULL, salt TEXT NOT NULL, handles TEXT[] NOT NULL, spellings TEXT[] NOT NULL,
    names TEXT[] NOT NULL, transcripts TEXT[] NOT NULL
);

CREATE TABLE kept_as_signed (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, version BIGINT NOT NULL,
    draft_key TEXT NOT NULL, reason TEXT, made_by TEXT NOT NULL, made_at TIMESTAMP NOT NULL
);

ALTER TABLE concerns ADD COLUMN level TEXT DEFAULT 'concern';
ALTER TABLE standings ADD COLUMN band TEXT;
ALTER TABLE reviewed ADD COLUMN remarks_gone BOOLEAN DEFAULT false;
-- Until its squad is next worked on, nothing says that a draft was made from all its sheets.
ALTER TABLE drafted ADD COLUMN provisional BOOLEAN DEFAULT true;
ALTER TABLE iterations ADD COLUMN screened_to BIGINT;
ALTER TABLE concerns ADD COLUMN topic TEXT;
ALTER TABLE concerns ADD COLUMN victim BOOLEAN DEFAULT false;
ALTER TABLE screened_remarks ADD COLUMN sentences TEXT;
