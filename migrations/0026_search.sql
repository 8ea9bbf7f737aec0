-- `bare` is a writing without case or accents, and with its ideographs apart. SQLite cannot work that
-- out, so the program fills it in before a search. Text that is all ASCII needs none.
ALTER TABLE writings ADD COLUMN bare TEXT;
ALTER TABLE writings ADD COLUMN words TEXT AS (ifnull(bare, text));
CREATE INDEX unprepared_writings ON writings (chronicle)
    WHERE bare IS NULL AND length(text) <> length(CAST(text AS BLOB));

DROP TRIGGER writing_added;
DROP TRIGGER writing_erased;
DROP TABLE search;
CREATE VIRTUAL TABLE search USING fts5(words, content = writings, content_rowid = id, columnsize = 0);
-- What is erased leaves the index at once.
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);
INSERT INTO search (search) VALUES ('rebuild');

CREATE TRIGGER writing_added AFTER INSERT ON writings BEGIN
    INSERT INTO search (rowid, words) VALUES (new.id, new.words);
END;
CREATE TRIGGER writing_erased AFTER DELETE ON writings BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.id, old.words);
END;
CREATE TRIGGER writing_prepared AFTER UPDATE ON writings BEGIN
    INSERT INTO search (search, rowid, words) VALUES ('delete', old.id, old.words);
    INSERT INTO search (rowid, words) VALUES (new.id, new.words);
END;
