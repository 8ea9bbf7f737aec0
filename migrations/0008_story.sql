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
