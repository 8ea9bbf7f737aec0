-- Whether a screen such as /me has shown its reader the gist of a notice. An undo can then no
-- longer withdraw it unseen, and it is no longer news.
ALTER TABLE notices ADD COLUMN glimpsed INTEGER NOT NULL DEFAULT 0;
UPDATE notices SET glimpsed = 1 WHERE state = 'Read';

-- Whether the person wants a DM when their uses are about to lapse.
ALTER TABLE people ADD COLUMN reminders INTEGER NOT NULL DEFAULT 1;

-- Whether the order is filed again at each close.
ALTER TABLE orders ADD COLUMN standing INT NOT NULL DEFAULT 0;
