-- A conversation belongs to the person who had it, and not to whoever has played their character since.
-- A message is theirs who, as a player, spoke last in its conversation by then, or else first.
CREATE TEMP TABLE former_players AS
SELECT * FROM (
    SELECT t.chronicle, t.entry, t.character, c.player, coalesce(
        (SELECT author FROM talk own WHERE (own.chronicle, own.character, own.concern) = (t.chronicle, t.character, t.concern)
            AND own.by_player AND own.entry <= t.entry ORDER BY own.entry DESC),
        (SELECT author FROM talk own WHERE (own.chronicle, own.character, own.concern) = (t.chronicle, t.character, t.concern)
            AND own.by_player ORDER BY own.entry)
    ) AS speaker
    FROM talk t JOIN characters c ON (c.chronicle, c.id) = (t.chronicle, t.character)
) WHERE speaker IS NOT player AND speaker IS NOT NULL;

UPDATE notices SET character = NULL, person = f.speaker FROM former_players f
WHERE (notices.chronicle, notices.entry, notices.character) = (f.chronicle, f.entry, f.character);
UPDATE talk SET character = NULL, person = f.speaker FROM former_players f
WHERE (talk.chronicle, talk.entry, talk.character) = (f.chronicle, f.entry, f.character);
DROP TABLE former_players;

-- So does one that is still open.
UPDATE requests SET character = NULL, person = last.author FROM (
    SELECT r.chronicle, r.id, c.player, (
        SELECT value ->> 'author' FROM json_each(r.matter, '$.Question.speeches')
        WHERE value ->> 'speaker' = 'Player' ORDER BY key DESC
    ) AS author
    FROM requests r JOIN characters c ON (c.chronicle, c.id) = (r.chronicle, r.character)
) last
WHERE (requests.chronicle, requests.id) = (last.chronicle, last.id) AND last.author IS NOT last.player AND last.author IS NOT NULL;
