-- Scales, free text, self-ratings and each cycle's own rubric. schemas/ describes every column.

CREATE TABLE scale_rows (
    file_id BIGINT NOT NULL, tab TEXT NOT NULL, "row" BIGINT NOT NULL, entry BIGINT NOT NULL, cycle TEXT NOT NULL,
    iteration BIGINT NOT NULL, rater TEXT, ratee TEXT, submitted_at TIMESTAMP, finished BOOLEAN NOT NULL,
    question TEXT NOT NULL, answer TEXT
);

CREATE TABLE rubrics (cycle TEXT NOT NULL, rubric TEXT NOT NULL);

CREATE TABLE scores (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, company TEXT NOT NULL, platoon TEXT NOT NULL, squad TEXT NOT NULL,
    rater_id TEXT NOT NULL, candidate_id TEXT NOT NULL, question TEXT NOT NULL, score DOUBLE NOT NULL
);

CREATE TABLE question_scores (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, question TEXT NOT NULL,
    position BIGINT NOT NULL, peers_mean DOUBLE NOT NULL, self_score DOUBLE, team_mean DOUBLE, raters BIGINT NOT NULL,
    low BIGINT NOT NULL, high BIGINT NOT NULL, best TEXT NOT NULL, earlier_mean DOUBLE
);

CREATE TABLE contributions (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, factor DOUBLE NOT NULL,
    free_rider BOOLEAN NOT NULL, self_view TEXT
);

CREATE TABLE text_questions (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, side TEXT NOT NULL, trait TEXT NOT NULL,
    position BIGINT NOT NULL, raters BIGINT NOT NULL
);

ALTER TABLE roster_rows ADD COLUMN preferred_name TEXT;
ALTER TABLE ranking_rows ADD COLUMN best TEXT;
ALTER TABLE standings ADD COLUMN self_assessment TEXT;
ALTER TABLE participation ALTER COLUMN ranked DROP NOT NULL;
