-- The entries that had changed a notice's result and were undone, before `changed_by` did. A redo
-- brings one of them back. A JSON array, or NULL if there are none.
ALTER TABLE notices ADD COLUMN once_changed_by TEXT;
