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
