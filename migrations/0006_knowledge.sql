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
