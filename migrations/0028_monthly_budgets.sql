-- One budget for all the cycles of a calendar month.
ALTER TABLE periods ADD COLUMN belongs_to TEXT;
ALTER TABLE leftovers ADD COLUMN spent INTEGER NOT NULL DEFAULT 0;
