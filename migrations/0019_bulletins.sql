-- Changes of rule and deadline that players have yet to be told of: when they will be, and what they last heard.
CREATE TABLE bulletins (
    chronicle INTEGER PRIMARY KEY REFERENCES chronicles,
    due INTEGER NOT NULL, rulebook TEXT NOT NULL, period TEXT NOT NULL
) STRICT;
