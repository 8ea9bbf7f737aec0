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

-- What the host's bot knows of itself. There is one row.
CREATE TABLE host (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- The Discord application that the chronicles belong to. 0 takes whichever comes next.
    application INTEGER,
    -- Written and blanked again, to find out whether the disk has room.
    probe BLOB
) STRICT;
INSERT INTO host (id) VALUES (1);

-- A chronicle that is being erased has a negative `server`.
ALTER TABLE chronicles ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0;

-- The `due` of a timer that has been started and has not finished, and how often it was started.
ALTER TABLE chronicles ADD COLUMN timer_tried INTEGER;
ALTER TABLE chronicles ADD COLUMN timer_attempts INTEGER NOT NULL DEFAULT 0;
-- Whether the process outlived the last attempt, and whether storytellers know that it failed.
ALTER TABLE chronicles ADD COLUMN timer_survived INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chronicles ADD COLUMN timer_reported INTEGER NOT NULL DEFAULT 0;

-- JSON: the ids of the roles and members that storytellers have accepted as readers of the log.
ALTER TABLE chronicles ADD COLUMN log_readers TEXT;

-- When Discord last refused one of its messages for good.
ALTER TABLE chronicles ADD COLUMN refused INTEGER;

-- Discord has said that they share no server with the bot.
ALTER TABLE people ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;

CREATE INDEX panels_by_chronicle ON panels (chronicle);

-- What the last file of each origin said of a character, so that the next changes only what it has changed.
CREATE TABLE imports (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, origin TEXT NOT NULL,
    entry INTEGER NOT NULL, said ANY NOT NULL,
    PRIMARY KEY (chronicle, character, origin),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- A file whose preview is open: its cells or characters, packed, without anyone's contact details.
CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chronicle INTEGER NOT NULL REFERENCES chronicles, expires INTEGER NOT NULL, source BLOB NOT NULL
) STRICT;

-- `exported` is the roster as it last went out, until it comes back. `columns` is what a storyteller
-- last said that a file's headings mean.
CREATE TABLE file_notes (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    exported BLOB, columns BLOB
) STRICT;

-- A chronicle's own rules and calendar.

ALTER TABLE house_rules ADD COLUMN npc_seats TEXT NOT NULL DEFAULT 'on';
ALTER TABLE house_rules ADD COLUMN outcomes TEXT NOT NULL DEFAULT 'at-once';
ALTER TABLE house_rules ADD COLUMN deadline ANY NOT NULL DEFAULT 'null';

ALTER TABLE periods ADD COLUMN planned INTEGER;
ALTER TABLE periods ADD COLUMN turned ANY NOT NULL DEFAULT 'null';

ALTER TABLE spheres ADD COLUMN removed INT NOT NULL DEFAULT 0;
ALTER TABLE actions ADD COLUMN description TEXT;

-- Under `unused: kept`, the actions that an Influence brought into a period from the one before.
CREATE TABLE leftovers (
    chronicle INTEGER NOT NULL,
    period INTEGER NOT NULL,
    character INTEGER NOT NULL,
    sphere INTEGER NOT NULL,
    city INTEGER NOT NULL,
    actions INTEGER NOT NULL,
    PRIMARY KEY (chronicle, period, character, sphere, city),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- What characters have found out, and what they may do with it.

ALTER TABLE braces ADD COLUMN source TEXT;
ALTER TABLE deeds ADD COLUMN lead INTEGER;
ALTER TABLE leads ADD COLUMN found ANY NOT NULL DEFAULT 'null';
ALTER TABLE leads ADD COLUMN shared_with ANY NOT NULL DEFAULT '[]';

-- The hidden NPCs whose names a character has earned.
CREATE TABLE earned_names (
    chronicle INTEGER NOT NULL, holder INTEGER NOT NULL, other INTEGER NOT NULL, at INTEGER NOT NULL,
    PRIMARY KEY (chronicle, holder, other)
) STRICT, WITHOUT ROWID;

-- What a character has learned of the Block on an action.
CREATE TABLE known_blocks (
    chronicle INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, act ANY NOT NULL,
    strength INTEGER NOT NULL, exact INT NOT NULL, at INTEGER NOT NULL, ends INTEGER NOT NULL,
    PRIMARY KEY (chronicle, id)
) STRICT, WITHOUT ROWID;

-- Levels that were bought after their month had locked.
CREATE TABLE late_levels (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, city INTEGER NOT NULL, locked INTEGER NOT NULL,
    PRIMARY KEY (chronicle, period, id)
) STRICT, WITHOUT ROWID;

-- Format 1 forgot what a Trace found. It did not say which lead was Traced, so the first is taken.
CREATE INDEX traces ON deeds (chronicle, actor, aim ->> '$.Deed');
UPDATE leads SET found = (
    SELECT json_object('at', min(e.at), 'who', json((
        SELECT json_group_array(json_object('id', c.id, 'name', c.name)) FROM characters c
        WHERE c.chronicle = traced.chronicle
            AND (c.id = traced.actor OR c.id IN (SELECT value FROM json_each(traced.donors))))))
    FROM deeds trace
    JOIN deeds traced ON traced.chronicle = trace.chronicle AND traced.entry = leads.deed
    JOIN entries e ON e.chronicle = trace.chronicle AND e.number = trace.entry
    WHERE trace.chronicle = leads.chronicle AND trace.actor = leads.holder
        AND trace.aim ->> '$.Deed' = leads.deed)
WHERE (chronicle, holder, number) IN (
    SELECT l.chronicle, l.holder, min(l.number) FROM deeds trace
    JOIN deeds traced ON traced.chronicle = trace.chronicle AND traced.entry = trace.aim ->> '$.Deed'
    JOIN leads l ON l.chronicle = trace.chronicle AND l.holder = trace.actor AND l.deed = traced.entry
    WHERE trace.outcome = 'Exceptional' OR (trace.outcome = 'Success' AND NOT traced.secret)
    GROUP BY l.chronicle, l.holder, l.deed);
DROP INDEX traces;

-- The names that format 1's Traces, reports and contacts had already given.
INSERT OR IGNORE INTO earned_names
    SELECT earned.chronicle, earned.holder, earned.other, earned.at FROM (
        SELECT l.chronicle, l.holder, who.value ->> '$.id' AS other, l.found ->> '$.at' AS at
        FROM leads l, json_each(l.found, '$.who') who
        UNION ALL SELECT l.chronicle, l.holder, d.actor, l.clue ->> '$.at' FROM leads l
        JOIN deeds d ON d.chronicle = l.chronicle AND d.entry = l.deed
        WHERE l.clue ->> '$.actor' IS NOT NULL
        UNION ALL SELECT chronicle, holder, other, unixepoch(month) FROM contacts WHERE named
    ) earned
    JOIN characters c ON c.chronicle = earned.chronicle AND c.id = earned.other
    WHERE c.standing = 'Hidden';

-- Whether a screen such as /me has shown its reader the gist of a notice. An undo can then no
-- longer withdraw it unseen, and it is no longer news.
ALTER TABLE notices ADD COLUMN glimpsed INTEGER NOT NULL DEFAULT 0;
UPDATE notices SET glimpsed = 1 WHERE state = 'Read';

-- Whether the person wants a DM when their uses are about to lapse.
ALTER TABLE people ADD COLUMN reminders INTEGER NOT NULL DEFAULT 1;

-- Whether the order is filed again at each close.
ALTER TABLE orders ADD COLUMN standing INT NOT NULL DEFAULT 0;

-- The story: what storytellers write, conversations, and the news.

-- A player's note, which only storytellers read.
ALTER TABLE orders ADD COLUMN note TEXT;
ALTER TABLE requests ADD COLUMN note TEXT;

-- Outcomes, rumours and other words for one character.
CREATE TABLE passages (
    chronicle INTEGER NOT NULL REFERENCES chronicles,
    id INTEGER NOT NULL,
    character INTEGER NOT NULL,
    scene ANY,
    kind TEXT NOT NULL,
    caption ANY NOT NULL,
    details TEXT NOT NULL,
    text TEXT,
    author INTEGER,
    held INT NOT NULL,
    sent INTEGER,
    awaited ANY,
    lead ANY,
    PRIMARY KEY (chronicle, id)
) STRICT;
CREATE INDEX passages_by_scene ON passages (chronicle, scene);
CREATE INDEX passages_by_sending ON passages (chronicle, sent);
CREATE INDEX held_passages ON passages (chronicle, held) WHERE held = 1;

CREATE TABLE stock_answers (
    chronicle INTEGER NOT NULL REFERENCES chronicles,
    action INTEGER NOT NULL,
    period INTEGER NOT NULL,
    text TEXT NOT NULL,
    author INTEGER,
    PRIMARY KEY (chronicle, action)
) STRICT;

CREATE TABLE clippings (
    chronicle INTEGER NOT NULL REFERENCES chronicles,
    id INTEGER NOT NULL,
    scene ANY,
    text TEXT NOT NULL,
    PRIMARY KEY (chronicle, id)
) STRICT;

CREATE TABLE news_channels (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    channel INTEGER NOT NULL
) STRICT;

-- Every message of every conversation, which is with a character or else with a person. `about` is
-- the entry that it concerns, and `concern` is JSON that tells one conversation from another.
CREATE TABLE talk (
    chronicle INTEGER NOT NULL REFERENCES chronicles,
    entry INTEGER NOT NULL,
    about INTEGER,
    character INTEGER,
    person INTEGER,
    concern TEXT NOT NULL,
    by_player INTEGER NOT NULL,
    author INTEGER,
    at INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX talk_by_entry ON talk (chronicle, entry);
CREATE INDEX talk_by_subject ON talk (chronicle, about);
CREATE INDEX talk_by_party ON talk (chronicle, character, person);
CREATE INDEX talk_by_author ON talk (author) WHERE by_player;

-- The news is a lane of its own, so that it and the log never hold each other up.
ALTER TABLE outbox ADD COLUMN news INTEGER AS (substr(post, 1, 8) IS '{"News":');

-- Who writes outcomes without being a storyteller. `spheres` is a JSON list, or null for them all.
CREATE TABLE narrators (
    chronicle INTEGER NOT NULL REFERENCES chronicles, person INTEGER NOT NULL REFERENCES people,
    spheres ANY NOT NULL,
    PRIMARY KEY (chronicle, person)
) STRICT, WITHOUT ROWID;

-- A waiting card that someone has said they are writing.
CREATE TABLE takes (
    chronicle INTEGER NOT NULL REFERENCES chronicles, request INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (chronicle, request)
) STRICT, WITHOUT ROWID;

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

-- What people wrote in each entry, for the audit's search.
CREATE TABLE writings (
    id INTEGER PRIMARY KEY,
    chronicle INTEGER NOT NULL REFERENCES chronicles,
    entry INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX writings_by_entry ON writings (chronicle, entry);

CREATE VIRTUAL TABLE search USING fts5(
    text, content = writings, content_rowid = id, columnsize = 0,
    tokenize = 'unicode61 remove_diacritics 2'
);
-- What is erased leaves the index at once.
INSERT INTO search (search, rank) VALUES ('secure-delete', 1);

CREATE TRIGGER writing_added AFTER INSERT ON writings BEGIN
    INSERT INTO search (rowid, text) VALUES (new.id, new.text);
END;
CREATE TRIGGER writing_erased AFTER DELETE ON writings BEGIN
    INSERT INTO search (search, rowid, text) VALUES ('delete', old.id, old.text);
END;

CREATE TRIGGER talk_added AFTER INSERT ON talk BEGIN
    INSERT INTO writings (chronicle, entry, text) VALUES (new.chronicle, new.entry, new.text);
END;
CREATE TRIGGER talk_erased AFTER DELETE ON talk BEGIN
    DELETE FROM writings WHERE chronicle = old.chronicle AND entry = old.entry AND text = old.text;
END;

-- Format 1 kept details and outcomes inside an entry's story.
INSERT INTO writings (chronicle, entry, text)
    SELECT chronicle, number, words ->> 'story' FROM entries WHERE words ->> 'story' <> '';
