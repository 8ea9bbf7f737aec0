-- What a storyteller has just done, so that another who asks for the same does not do it twice.
CREATE TABLE recent_tasks (
    chronicle INTEGER NOT NULL REFERENCES chronicles, digest INTEGER NOT NULL, person INTEGER NOT NULL, until INTEGER NOT NULL,
    PRIMARY KEY (chronicle, digest)
) STRICT, WITHOUT ROWID;
ALTER TABLE periods DROP COLUMN turned;
