-- Uses that a storyteller gave back, on top of a period's allowance. `entry` is what had spent them.
CREATE TABLE refunds (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, source TEXT NOT NULL, uses INTEGER NOT NULL,
    entry INTEGER NOT NULL,
    PRIMARY KEY (chronicle, period, id),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- A month whose close was undone, and that only storytellers can file in.
CREATE TABLE recesses (
    chronicle INTEGER NOT NULL REFERENCES chronicles, period INTEGER NOT NULL,
    readers ANY NOT NULL,
    PRIMARY KEY (chronicle, period)
) STRICT, WITHOUT ROWID;

-- A retired character whose name players are still offered.
ALTER TABLE characters ADD COLUMN lingers INT NOT NULL DEFAULT 0;

-- One undo can take back a whole chain of entries, and its own undoing puts them all back.
CREATE INDEX entries_by_undo ON entries (chronicle, undone_by) WHERE undone_by IS NOT NULL;
