-- A hidden character is known by the name that they had at an entry: when they were hidden, or when it was earned.
ALTER TABLE characters ADD COLUMN hidden_since INTEGER;
ALTER TABLE earned_names ADD COLUMN entry INTEGER;
UPDATE characters SET hidden_since = (SELECT newest FROM chronicles WHERE id = chronicle) WHERE standing = 'Hidden';
