-- The servers that have lately been greeted, with when the bot joined each, in milliseconds.
CREATE TABLE greetings (server INTEGER PRIMARY KEY, joined INTEGER NOT NULL) STRICT;
