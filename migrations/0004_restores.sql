-- Set from a restore until the chronicle has caught up. JSON: the Attacks that were open in the backup and whose results
-- have been announced since, each by its entry and with whether it won.
ALTER TABLE chronicles ADD COLUMN restored TEXT;
