-- A waiting card that a narrator must never be given, whatever changes.
CREATE TABLE withholdings (
    chronicle INTEGER NOT NULL REFERENCES chronicles, request INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (chronicle, request, person)
) STRICT, WITHOUT ROWID;
