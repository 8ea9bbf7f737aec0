-- An Attack that a storyteller has ended still runs out its window, and then fails.
ALTER TABLE attacks ADD COLUMN called_off INT NOT NULL DEFAULT 0;
