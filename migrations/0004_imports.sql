-- What the last file of each origin said of a character, so that the next changes only what it has changed.
CREATE TABLE imports (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, origin TEXT NOT NULL,
    entry INTEGER NOT NULL, said ANY NOT NULL,
    PRIMARY KEY (chronicle, character, origin),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- A file whose preview is open: its cells or characters, packed, without anyone's contact details.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chronicle INTEGER NOT NULL REFERENCES chronicles, expires INTEGER NOT NULL, source BLOB NOT NULL
) STRICT;

-- `exported` is the roster as it last went out, until it comes back. `columns` is what a storyteller
-- last said that a file's headings mean.
CREATE TABLE file_notes (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    exported BLOB, columns BLOB
) STRICT;
