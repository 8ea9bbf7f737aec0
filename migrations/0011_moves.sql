-- A line of the gazette stays tied to its move once it is edited, published or withdrawn.
ALTER TABLE clippings ADD COLUMN place ANY;
ALTER TABLE clippings ADD COLUMN fate TEXT;

-- Finding all that belongs to a move, or to a cycle's orders.
CREATE INDEX cards_by_move ON requests (chronicle, coalesce(matter -> '$.Outcome.order', matter -> '$.Outcome.deed'));
CREATE INDEX clippings_by_scene ON clippings (chronicle, scene);
CREATE INDEX waiting_clippings ON clippings (chronicle, fate) WHERE fate IS NULL;
CREATE INDEX clippings_by_period ON clippings (chronicle, scene ->> '$.Order.period');
CREATE INDEX passages_by_period ON passages (chronicle, scene ->> '$.Order.period');
CREATE INDEX drafts ON passages (chronicle, character) WHERE kind = 'Withdrawn';
