-- A message's buttons are packed as entries are. Those that are here are of an older version, and are never read.
CREATE TABLE packed_panels (
    person INTEGER NOT NULL REFERENCES people, number INTEGER NOT NULL,
    chronicle INTEGER REFERENCES chronicles, made INTEGER NOT NULL, expires INTEGER,
    version INTEGER NOT NULL, intents BLOB NOT NULL,
    PRIMARY KEY (person, number)
) STRICT;
INSERT INTO packed_panels SELECT person, number, chronicle, made, expires, 0, x'' FROM panels;
DROP TABLE panels;
ALTER TABLE packed_panels RENAME TO panels;
CREATE INDEX panels_by_chronicle ON panels (chronicle);
