-- Times are seconds since 1970. In the tables of game records, an INT column is a flag (0 or 1) and an ANY column
-- holds JSON: the store reads those types to turn rows into records. Foreign keys are deferred, so that an entry may
-- write its records in any order, and never cascade, so that rebuilding a table in a migration loses nothing.

CREATE TABLE chronicles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server INTEGER NOT NULL UNIQUE,
    name TEXT NOT NULL,
    newest INTEGER NOT NULL DEFAULT 0,
    serial INTEGER NOT NULL DEFAULT 0,
    -- When the timer next has work here, so that it need not load a chronicle to find out.
    due INTEGER,
    -- When the server removed the bot.
    abandoned INTEGER
) STRICT;

-- The only table that knows who anyone is on Discord. Erasing a person blanks their row.
CREATE TABLE people (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account INTEGER UNIQUE,
    name TEXT,
    dm_channel INTEGER,
    dm_closed INTEGER NOT NULL DEFAULT 0,
    mail TEXT NOT NULL DEFAULT 'Full',
    -- Buttons' ids count only this person's own messages.
    panels INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Records of both systems

CREATE TABLE settings (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    system TEXT NOT NULL, zone TEXT NOT NULL, role INTEGER NOT NULL, log INTEGER NOT NULL, home INTEGER NOT NULL,
    founded INTEGER NOT NULL, salt INTEGER NOT NULL,
    FOREIGN KEY (chronicle, home) REFERENCES cities DEFERRABLE INITIALLY DEFERRED
) STRICT;

CREATE TABLE house_rules (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    refresh TEXT NOT NULL, humanity TEXT NOT NULL, attack_limit TEXT NOT NULL, defense_window INTEGER NOT NULL,
    blocks TEXT NOT NULL, close TEXT NOT NULL, attack_losses TEXT NOT NULL
) STRICT;

CREATE TABLE pauses (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    since INTEGER, total INTEGER NOT NULL, resumed INTEGER NOT NULL
) STRICT;

CREATE TABLE periods (
    chronicle INTEGER NOT NULL REFERENCES chronicles, number INTEGER NOT NULL,
    month TEXT NOT NULL, ends INTEGER, stage TEXT NOT NULL,
    PRIMARY KEY (chronicle, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE spheres (
    chronicle INTEGER NOT NULL REFERENCES chronicles, id INTEGER NOT NULL,
    system TEXT NOT NULL, name TEXT NOT NULL, skills ANY NOT NULL,
    PRIMARY KEY (chronicle, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE cities (
    chronicle INTEGER NOT NULL REFERENCES chronicles, id INTEGER NOT NULL,
    name TEXT NOT NULL, continent TEXT NOT NULL,
    PRIMARY KEY (chronicle, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE actions (
    chronicle INTEGER NOT NULL, id INTEGER NOT NULL,
    sphere INTEGER NOT NULL, level INTEGER NOT NULL, name TEXT NOT NULL, listed INT NOT NULL,
    PRIMARY KEY (chronicle, id),
    FOREIGN KEY (chronicle, sphere) REFERENCES spheres DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE characters (
    chronicle INTEGER NOT NULL REFERENCES chronicles, id INTEGER NOT NULL,
    name TEXT NOT NULL, player INTEGER REFERENCES people, standing TEXT NOT NULL, hint TEXT,
    PRIMARY KEY (chronicle, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX characters_by_player ON characters (player);

CREATE TABLE scores (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, name TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (chronicle, character, name),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE holdings (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, sphere INTEGER NOT NULL, city INTEGER NOT NULL,
    measure TEXT NOT NULL, value INTEGER NOT NULL,
    PRIMARY KEY (chronicle, character, sphere, city, measure),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, sphere) REFERENCES spheres DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, city) REFERENCES cities DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE favourites (
    chronicle INTEGER NOT NULL, person INTEGER NOT NULL REFERENCES people,
    character INTEGER NOT NULL,
    PRIMARY KEY (chronicle, person),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE requests (
    chronicle INTEGER NOT NULL REFERENCES chronicles, id INTEGER NOT NULL,
    made INTEGER NOT NULL, character INTEGER, person INTEGER REFERENCES people, matter ANY NOT NULL,
    verdict TEXT, decided_by INTEGER REFERENCES people,
    PRIMARY KEY (chronicle, id),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX open_requests ON requests (chronicle, verdict, id) WHERE verdict IS NULL;

-- Allies. An `ends` or `due` here is in game time, which stands still in a pause.

CREATE TABLE spends (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, source TEXT NOT NULL, uses INTEGER NOT NULL, gift INTEGER,
    PRIMARY KEY (chronicle, period, id),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE gifts (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, id INTEGER NOT NULL,
    recipient INTEGER NOT NULL, donor INTEGER NOT NULL, sphere INTEGER NOT NULL, act ANY NOT NULL, uses INTEGER NOT NULL,
    PRIMARY KEY (chronicle, period, id),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, recipient) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, donor) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE braces (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, sphere INTEGER NOT NULL,
    uses INTEGER NOT NULL,
    PRIMARY KEY (chronicle, character, sphere),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE deeds (
    chronicle INTEGER NOT NULL, entry INTEGER NOT NULL,
    actor INTEGER NOT NULL, donors ANY NOT NULL, sphere INTEGER NOT NULL, act ANY NOT NULL, aim ANY NOT NULL,
    details TEXT NOT NULL, secret INT NOT NULL, acting_level INTEGER NOT NULL, uses INTEGER NOT NULL,
    weight INTEGER NOT NULL, outcome TEXT, growth_lost INTEGER NOT NULL,
    PRIMARY KEY (chronicle, entry),
    FOREIGN KEY (chronicle, actor) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- A lead's or a placement's deed has no foreign key: checking one would read every lead for each new deed.
CREATE TABLE leads (
    chronicle INTEGER NOT NULL, holder INTEGER NOT NULL, number INTEGER NOT NULL,
    deed INTEGER NOT NULL, sphere INTEGER NOT NULL, act ANY NOT NULL, clue ANY NOT NULL,
    PRIMARY KEY (chronicle, holder, number),
    FOREIGN KEY (chronicle, holder) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE placements (
    chronicle INTEGER NOT NULL, deed INTEGER NOT NULL,
    sphere INTEGER NOT NULL, owner INTEGER NOT NULL, effect ANY NOT NULL, ends INTEGER NOT NULL,
    PRIMARY KEY (chronicle, deed),
    FOREIGN KEY (chronicle, owner) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX placements_by_end ON placements (chronicle, ends);

CREATE TABLE attacks (
    chronicle INTEGER NOT NULL REFERENCES chronicles, entry INTEGER NOT NULL,
    deed ANY NOT NULL, due INTEGER, told INT NOT NULL, void INT NOT NULL, defend_dice INTEGER NOT NULL,
    PRIMARY KEY (chronicle, entry)
) STRICT, WITHOUT ROWID;

CREATE TABLE limits (
    chronicle INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, bar ANY NOT NULL, ends INTEGER NOT NULL,
    PRIMARY KEY (chronicle, id),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;
CREATE INDEX limits_by_end ON limits (chronicle, ends);

CREATE TABLE modifiers (
    chronicle INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER, dice INTEGER NOT NULL,
    PRIMARY KEY (chronicle, id),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE purchases (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, sphere INTEGER NOT NULL,
    period INTEGER NOT NULL,
    PRIMARY KEY (chronicle, character, sphere),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- Influence

CREATE TABLE orders (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, character INTEGER NOT NULL, number INTEGER NOT NULL,
    sphere INTEGER NOT NULL, city INTEGER NOT NULL, venue INTEGER NOT NULL, aim ANY NOT NULL, needs INTEGER NOT NULL,
    effect INTEGER NOT NULL, price INTEGER NOT NULL, aid INTEGER NOT NULL, filed TEXT NOT NULL, state TEXT NOT NULL,
    PRIMARY KEY (chronicle, period, character, number),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE aids (
    chronicle INTEGER NOT NULL, period INTEGER NOT NULL, id INTEGER NOT NULL,
    character INTEGER NOT NULL, sphere INTEGER NOT NULL, city INTEGER NOT NULL, actions INTEGER NOT NULL,
    PRIMARY KEY (chronicle, period, id),
    FOREIGN KEY (chronicle, period) REFERENCES periods DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

CREATE TABLE contacts (
    chronicle INTEGER NOT NULL, holder INTEGER NOT NULL, number INTEGER NOT NULL,
    sphere INTEGER NOT NULL, city INTEGER NOT NULL, venue INTEGER NOT NULL, other INTEGER NOT NULL,
    other_city INTEGER NOT NULL, meeting ANY NOT NULL, month TEXT NOT NULL, named INT NOT NULL,
    PRIMARY KEY (chronicle, holder, number),
    FOREIGN KEY (chronicle, holder) REFERENCES characters DEFERRABLE INITIALLY DEFERRED,
    FOREIGN KEY (chronicle, other) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT, WITHOUT ROWID;

-- The journal. It outlives the records that it speaks of, so it has no foreign keys to them.

CREATE TABLE entries (
    chronicle INTEGER NOT NULL REFERENCES chronicles, number INTEGER NOT NULL,
    at INTEGER NOT NULL, person INTEGER REFERENCES people, kind TEXT NOT NULL, sphere INTEGER,
    -- The interaction or the button that made it, so that a repeat makes nothing.
    cause TEXT,
    undoes INTEGER, undone_by INTEGER,
    title TEXT NOT NULL, story TEXT NOT NULL,
    -- The sheets and house rules as they were.
    backdrop TEXT NOT NULL,
    -- JSON: the marks of the records that it changed and relied on, then each change in full.
    changed TEXT NOT NULL, relied TEXT NOT NULL, changes TEXT NOT NULL,
    PRIMARY KEY (chronicle, number)
) STRICT;
CREATE UNIQUE INDEX entries_by_cause ON entries (chronicle, cause) WHERE cause IS NOT NULL;
CREATE INDEX entries_by_kind ON entries (chronicle, kind, number);
CREATE INDEX entries_by_sphere ON entries (chronicle, sphere, number) WHERE sphere IS NOT NULL;

CREATE TABLE entry_characters (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, entry INTEGER NOT NULL,
    PRIMARY KEY (chronicle, character, entry)
) STRICT, WITHOUT ROWID;

-- Messages

-- The inbox of a character or, before they have one, of a person.
CREATE TABLE notices (
    chronicle INTEGER NOT NULL REFERENCES chronicles, entry INTEGER NOT NULL, place INTEGER NOT NULL,
    character INTEGER, person INTEGER REFERENCES people, at INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('Unread', 'Read', 'Withdrawn')),
    message TEXT NOT NULL,
    PRIMARY KEY (chronicle, entry, place)
) STRICT;
CREATE INDEX notices_by_character ON notices (chronicle, character, entry, place);
CREATE INDEX notices_by_person ON notices (person, chronicle) WHERE person IS NOT NULL;
CREATE INDEX unread_notices ON notices (chronicle, character, state) WHERE state = 'Unread';

-- What is still to be sent: to a person by DM or, with no person, to the chronicle's log.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chronicle INTEGER NOT NULL REFERENCES chronicles, entry INTEGER NOT NULL,
    person INTEGER REFERENCES people,
    -- Which of the entry's notices it carries, unless it has a post of its own.
    place INTEGER,
    -- Random, since its reader can see it: an id would count other people's messages.
    nonce TEXT NOT NULL DEFAULT (lower(hex(randomblob(12)))),
    post TEXT
) STRICT;
CREATE INDEX outbox_by_lane ON outbox (person, iif(person IS NULL, chronicle, 0), id);

-- Where each request's card is in the log, so that it can be marked as done.
CREATE TABLE cards (
    chronicle INTEGER NOT NULL REFERENCES chronicles, request INTEGER NOT NULL,
    channel INTEGER NOT NULL, message INTEGER NOT NULL,
    PRIMARY KEY (chronicle, request)
) STRICT, WITHOUT ROWID;

-- What the buttons of one message mean.
CREATE TABLE panels (
    person INTEGER NOT NULL REFERENCES people, number INTEGER NOT NULL,
    chronicle INTEGER REFERENCES chronicles, made INTEGER NOT NULL, expires INTEGER, intents TEXT NOT NULL,
    PRIMARY KEY (person, number)
) STRICT;
