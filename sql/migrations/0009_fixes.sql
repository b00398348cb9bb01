-- What staff mend without changing a file, and who decided what. schemas/ describes every column.

CREATE TABLE fixes (
    fix_id BIGINT NOT NULL, undone BOOLEAN NOT NULL, cycle TEXT NOT NULL, iteration BIGINT NOT NULL,
    kind TEXT NOT NULL, candidate_id TEXT NOT NULL, file_id BIGINT, rater TEXT, ratee TEXT, made_by TEXT,
    made_at TIMESTAMP NOT NULL
);

ALTER TABLE withdrawals ADD COLUMN made_by TEXT;
ALTER TABLE closures ADD COLUMN made_by TEXT;
ALTER TABLE acknowledgements ADD COLUMN made_by TEXT;
ALTER TABLE acknowledgements ADD COLUMN cycle TEXT;
ALTER TABLE acknowledgements ADD COLUMN file_id BIGINT;

ALTER TABLE problems ADD COLUMN sheets TEXT;
ALTER TABLE file_problems ADD COLUMN sheets TEXT;
ALTER TABLE transcript_problems ADD COLUMN sheets TEXT;
