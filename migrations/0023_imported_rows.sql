-- The rows of sheets of orders and rumours, by digest, so that none goes in twice. `entry` is the
-- import that settled the row, which counts unless it is undone, or 0 for a row that was in a preview.
CREATE TABLE imported_rows (
    chronicle INTEGER NOT NULL REFERENCES chronicles, digest INTEGER NOT NULL, entry INTEGER NOT NULL,
    period INTEGER NOT NULL,
    PRIMARY KEY (chronicle, digest, entry)
) STRICT, WITHOUT ROWID;
