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
