-- The part of an entry that an undo took, where the rest still stands. `places` count the entry's changes from 0.
CREATE TABLE shares (
    chronicle INTEGER NOT NULL REFERENCES chronicles, entry INTEGER NOT NULL, undone_by INTEGER NOT NULL, places ANY NOT NULL,
    PRIMARY KEY (chronicle, entry, undone_by)
) STRICT, WITHOUT ROWID;
