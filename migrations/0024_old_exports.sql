-- `exported` is now kept after it has come back. `superseded` is what earlier exports said and a
-- later one did not, packed.
ALTER TABLE file_notes ADD COLUMN came_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE file_notes ADD COLUMN superseded BLOB;
