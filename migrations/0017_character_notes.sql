-- What storytellers note of a character. Nobody else ever reads it.
CREATE TABLE character_notes (
    chronicle INTEGER NOT NULL, character INTEGER NOT NULL, text TEXT NOT NULL,
    PRIMARY KEY (chronicle, character),
    FOREIGN KEY (chronicle, character) REFERENCES characters DEFERRABLE INITIALLY DEFERRED
) STRICT;
