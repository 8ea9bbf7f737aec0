-- A notice can be taken back by itself, without the rest of its entry. `undone_by` is the undo that did so, and `changed_by`
-- the entry that gave its move another result.
ALTER TABLE notices ADD COLUMN undone_by INTEGER;
ALTER TABLE notices ADD COLUMN changed_by INTEGER;
UPDATE notices SET undone_by = e.undone_by FROM entries e
    WHERE (e.chronicle, e.number) = (notices.chronicle, notices.entry) AND e.undone_by IS NOT NULL;
CREATE INDEX undone_notices ON notices (chronicle, undone_by) WHERE undone_by IS NOT NULL;
CREATE INDEX changed_notices ON notices (chronicle, changed_by) WHERE changed_by IS NOT NULL;

-- Who was sent it by DM, and the id of each message that it took, so that a correction can edit them.
ALTER TABLE notices ADD COLUMN sent_to INTEGER;
ALTER TABLE notices ADD COLUMN messages ANY;
ALTER TABLE outbox ADD COLUMN is_edit INT NOT NULL DEFAULT 0;
