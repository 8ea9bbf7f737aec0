-- Stealth on any order, contacts that are passed on, and what a reopened close had found out.
ALTER TABLE orders ADD COLUMN stealth INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contacts ADD COLUMN shared_with ANY NOT NULL DEFAULT '[]';
ALTER TABLE set_asides ADD COLUMN insights ANY NOT NULL DEFAULT '[]';
