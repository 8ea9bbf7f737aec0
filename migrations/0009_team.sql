-- Who writes outcomes without being a storyteller. `spheres` is a JSON list, or null for them all.
CREATE TABLE narrators (
    chronicle INTEGER NOT NULL REFERENCES chronicles, person INTEGER NOT NULL REFERENCES people,
    spheres ANY NOT NULL,
    PRIMARY KEY (chronicle, person)
) STRICT, WITHOUT ROWID;

-- A waiting card that someone has said they are writing.
CREATE TABLE takes (
    chronicle INTEGER NOT NULL REFERENCES chronicles, request INTEGER NOT NULL,
    person INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (chronicle, request)
) STRICT, WITHOUT ROWID;
