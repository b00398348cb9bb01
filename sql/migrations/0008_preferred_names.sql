-- So that staff can search by the name that someone goes by.

ALTER TABLE members ADD COLUMN preferred_name TEXT;
