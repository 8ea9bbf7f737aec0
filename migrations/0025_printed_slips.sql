-- The held words that have been printed on a slip, so that whoever changes them is warned.
CREATE TABLE printed_passages (
    chronicle INTEGER NOT NULL REFERENCES chronicles, passage INTEGER NOT NULL,
    PRIMARY KEY (chronicle, passage)
) STRICT, WITHOUT ROWID;
