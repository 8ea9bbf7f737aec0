-- Lengthens the one chronicle's journal to $1 entries, by copying in turn each action that was really played, with all
-- that it left behind. The copies' requests are closed, their notices read, and their spends in the first period.

PRAGMA synchronous = OFF;
PRAGMA cache_size = -200000;
BEGIN;

CREATE TEMP TABLE played AS
    SELECT row_number() OVER (ORDER BY number) - 1 AS turn, number AS source, r.id AS request
    FROM requests r JOIN entries e ON (e.chronicle, number) = (r.chronicle, matter ->> '$.Outcome.deed');

CREATE TEMP TABLE copies AS
    WITH RECURSIVE counted (n) AS (
        SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < $1 - (SELECT newest FROM chronicles))
    SELECT c.id AS game, newest + n AS copy, serial + n AS fresh, source AS original, request AS asked
    FROM chronicles c CROSS JOIN counted CROSS JOIN played ON turn = n % (SELECT count(*) FROM played);

INSERT INTO entries
    SELECT game, copy, at, person, kind, sphere, 'i:' || (1000000000000000000 + copy), undoes, undone_by, headline,
        facts, words
    FROM copies CROSS JOIN entries ON (chronicle, number) = (game, original);

INSERT INTO marks
    SELECT game, iif(changed, mark || '.' || copy, mark), changed, copy
    FROM copies JOIN (SELECT * FROM marks LIMIT -1) ON entry = original;

INSERT INTO entry_characters
    SELECT game, character, copy FROM copies JOIN (SELECT * FROM entry_characters LIMIT -1) ON entry = original;

INSERT INTO deeds (chronicle, entry, actor, donors, sphere, act, aim, details, secret, acting_level, uses, weight,
        outcome, growth_lost)
    SELECT game, copy, actor, donors, sphere, act, aim, details, secret, acting_level, uses, weight, outcome, growth_lost
    FROM copies CROSS JOIN deeds ON (chronicle, entry) = (game, original);

INSERT INTO leads (chronicle, holder, number, deed, sphere, act, clue)
    SELECT game, holder, last + row_number() OVER (PARTITION BY holder ORDER BY copy), copy, sphere, act, clue
    FROM copies JOIN (SELECT *, max(number) OVER (PARTITION BY holder) AS last FROM leads) ON deed = original;

INSERT INTO notices (chronicle, entry, place, character, person, at, state, facts, words, glimpsed)
    SELECT game, copy, place, character, person, at, 'Read', facts, words, 1
    FROM copies CROSS JOIN notices ON (chronicle, entry) = (game, original);

INSERT INTO requests
    SELECT game, fresh, made, character, person, json_set(matter, '$.Outcome.deed', copy), 'Routine', NULL, NULL
    FROM copies CROSS JOIN requests ON (chronicle, id) = (game, asked);

INSERT INTO cards
    SELECT game, fresh, channel, message FROM copies CROSS JOIN cards ON (chronicle, request) = (game, asked);

INSERT INTO spends
    SELECT game, (SELECT min(number) FROM periods), fresh, actor, sphere, 'Standard', uses, NULL
    FROM copies CROSS JOIN deeds ON (chronicle, entry) = (game, original);

UPDATE chronicles SET (newest, serial) = (SELECT max(copy), max(fresh) FROM copies);

COMMIT;
PRAGMA synchronous = FULL;
PRAGMA wal_checkpoint(TRUNCATE);
