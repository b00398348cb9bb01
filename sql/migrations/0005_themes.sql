-- Themes, goals, and what a form recalls of earlier iterations. schemas/ describes every column.

CREATE TABLE themes (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, side TEXT NOT NULL,
    position BIGINT NOT NULL, theme TEXT NOT NULL, raters BIGINT NOT NULL, behaviour TEXT, remark_ids TEXT[] NOT NULL,
    shown_in TEXT[] NOT NULL
);

CREATE TABLE goals (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, position BIGINT NOT NULL,
    text TEXT NOT NULL, behaviour TEXT
);

CREATE TABLE earlier_results (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, position BIGINT NOT NULL, rank BIGINT,
    tied BOOLEAN NOT NULL, squad_size BIGINT NOT NULL, raters BIGINT NOT NULL, assessment TEXT,
    transferred BOOLEAN NOT NULL, squadmates_gone BIGINT NOT NULL, goals TEXT[] NOT NULL, paragraph TEXT NOT NULL
);

CREATE TABLE earlier_themes (
    cycle TEXT NOT NULL, iteration BIGINT NOT NULL, candidate_id TEXT NOT NULL, side TEXT NOT NULL,
    position BIGINT NOT NULL, theme TEXT NOT NULL, raters BIGINT NOT NULL, behaviour TEXT,
    raised_again BOOLEAN NOT NULL, improved_for BIGINT NOT NULL, improved_in TEXT[] NOT NULL
);
