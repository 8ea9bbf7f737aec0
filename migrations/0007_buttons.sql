-- A person's own button is a cache, good only for the program whose version it has. An older one keeps its chronicle, so
-- that pressing it can open the home screen.
ALTER TABLE panels RENAME COLUMN format TO version;
UPDATE panels SET intents = '[]';

-- A waiting post keeps only its card's buttons, and of each only what its id holds.
UPDATE outbox SET post = json_set(post, '$.Message.buttons', json((
    SELECT json_group_array(json_object('label', value ->> 'label', 'weight', value ->> 'weight', 'card', value -> '$.intent.Card[0]'))
    FROM json_each(post, '$.Message.buttons') WHERE value -> '$.intent.Card' NOT NULL)))
WHERE iif(json_valid(post), post -> '$.Message' NOT NULL, 0);
UPDATE outbox SET post = json_set(post, '$.News.buttons', json((
    SELECT json_group_array(json_object('label', value ->> 'label', 'weight', value ->> 'weight', 'card', value -> '$.intent.Card[0]'))
    FROM json_each(post, '$.News.buttons') WHERE value -> '$.intent.Card' NOT NULL)))
WHERE iif(json_valid(post), post -> '$.News' NOT NULL, 0);
UPDATE outbox SET post = json_set(post, '$.Card[1].buttons', json((
    SELECT json_group_array(json_object('label', value ->> 'label', 'weight', value ->> 'weight', 'card', value -> '$.intent.Card[0]'))
    FROM json_each(post, '$.Card[1].buttons') WHERE value -> '$.intent.Card' NOT NULL)))
WHERE iif(json_valid(post), post -> '$.Card[1]' NOT NULL, 0);
UPDATE outbox SET post = json_set(post, '$.Stamp.buttons', json((
    SELECT json_group_array(json_object('label', value ->> 'label', 'weight', value ->> 'weight', 'card', value -> '$.intent.Card[0]'))
    FROM json_each(post, '$.Stamp.buttons') WHERE value -> '$.intent.Card' NOT NULL)))
WHERE iif(json_valid(post), post -> '$.Stamp' NOT NULL, 0);
