-- The places of the notices that go as one DM with this one, itself included. The first stands for them in the outbox.
ALTER TABLE notices ADD COLUMN bundle TEXT;
