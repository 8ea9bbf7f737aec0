-- History is stored as facts, and worded when it is read. What format 1 stored as words stays as words.
-- A BLOB of `facts` is JSON, deflated against src/store/dictionary.txt.

-- The rulebook's numbers. What is left out has its default.
ALTER TABLE house_rules ADD COLUMN allies ANY NOT NULL DEFAULT '{}';
ALTER TABLE house_rules ADD COLUMN influence ANY NOT NULL DEFAULT '{}';

-- What a character, sphere, city or action was called until an entry renamed or removed it.
CREATE TABLE former_names (
    chronicle INTEGER NOT NULL REFERENCES chronicles, id INTEGER NOT NULL, until INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (chronicle, id, until)
) STRICT, WITHOUT ROWID;

-- Which entries changed each record, or only relied on it, so that undo's check is a look-up.
CREATE TABLE marks (
    chronicle INTEGER NOT NULL, mark TEXT NOT NULL, changed INTEGER NOT NULL, entry INTEGER NOT NULL,
    PRIMARY KEY (chronicle, mark, changed, entry)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO marks SELECT chronicle, value, 1, number FROM entries, json_each(changed);
INSERT OR IGNORE INTO marks SELECT chronicle, value, 0, number FROM entries, json_each(relied);

-- Format 1 did not file an entry under the owners of the Blocks, Defends and Watches that it met.
INSERT OR IGNORE INTO entry_characters
    SELECT p.chronicle, p.owner, m.entry FROM placements p
    JOIN marks m ON m.chronicle = p.chronicle AND m.mark = printf('placements:[%d,%d]', p.sphere, p.deed);

-- An entry has `facts`, or else format 1's `words`.
ALTER TABLE entries ADD COLUMN headline TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN facts BLOB;
ALTER TABLE entries ADD COLUMN words TEXT;
UPDATE entries SET
    headline = json_object('Format1', title),
    words = json_object('story', story, 'backdrop', backdrop, 'changes', json(changes)),
    story = '', backdrop = '', changed = '', relied = '', changes = '';
ALTER TABLE entries DROP COLUMN title;
ALTER TABLE entries DROP COLUMN story;
ALTER TABLE entries DROP COLUMN backdrop;
ALTER TABLE entries DROP COLUMN changed;
ALTER TABLE entries DROP COLUMN relied;
ALTER TABLE entries DROP COLUMN changes;

-- So does a notice.
ALTER TABLE notices ADD COLUMN facts BLOB;
ALTER TABLE notices ADD COLUMN words TEXT;
UPDATE notices SET words = message, message = '';
ALTER TABLE notices DROP COLUMN message;

-- Format 1's buttons hold names, and later ones hold ids.
ALTER TABLE panels ADD COLUMN format INTEGER NOT NULL DEFAULT 1;
