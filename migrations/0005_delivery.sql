-- How many parts of a long DM have gone.
ALTER TABLE outbox ADD COLUMN parts_sent INTEGER NOT NULL DEFAULT 0;

-- Who Discord has said is no longer in a chronicle's server. They may still be in another's.
CREATE TABLE absences (
    person INTEGER NOT NULL, chronicle INTEGER NOT NULL REFERENCES chronicles,
    PRIMARY KEY (person, chronicle)
) STRICT, WITHOUT ROWID;
INSERT INTO absences
    SELECT DISTINCT p.id, c.chronicle FROM people p JOIN characters c ON c.player = p.id WHERE p.has_left;
UPDATE people SET dm_closed = 0 WHERE has_left;
ALTER TABLE people DROP COLUMN has_left;
