-- An erasure outlasts a kill, and a restore.

-- They have asked to be erased, and it is not finished.
ALTER TABLE people ADD COLUMN erasing INTEGER NOT NULL DEFAULT 0;
CREATE INDEX people_being_erased ON people (id) WHERE erasing;

-- All that is left of a chronicle that was erased, so that no backup brings it back.
CREATE TABLE erased_chronicles (id INTEGER PRIMARY KEY) STRICT;

-- Until now, only an erasure left a gap among their ids.
INSERT INTO erased_chronicles
    WITH RECURSIVE given (id) AS (
        SELECT seq FROM sqlite_sequence WHERE name = 'chronicles'
        UNION ALL SELECT id - 1 FROM given WHERE id > 1)
    SELECT id FROM given EXCEPT SELECT id FROM chronicles WHERE server > 0;
