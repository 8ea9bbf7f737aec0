-- The desk's jobs that change nothing in the game, such as printing the slips. `done` says for what each was last done.
CREATE TABLE errands (
    chronicle INTEGER NOT NULL REFERENCES chronicles, errand TEXT NOT NULL, done INTEGER NOT NULL,
    PRIMARY KEY (chronicle, errand)
) STRICT, WITHOUT ROWID;
