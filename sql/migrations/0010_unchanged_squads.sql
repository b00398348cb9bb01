-- What a run needs in order to leave an unchanged squad alone. schemas/ describes every column.

ALTER TABLE drafted ADD COLUMN key TEXT;
ALTER TABLE drafted ADD COLUMN files TEXT[];

ALTER TABLE screened_remarks ADD COLUMN ngrams TEXT;
ALTER TABLE screened_remarks ADD COLUMN alarm TEXT;
ALTER TABLE screened_remarks ADD COLUMN topic TEXT;
ALTER TABLE screened_remarks ADD COLUMN victim BOOLEAN;
