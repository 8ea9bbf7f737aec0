-- What a reopened close keeps until its cycle is closed again.
CREATE TABLE set_asides (
    chronicle INTEGER NOT NULL REFERENCES chronicles, period INTEGER NOT NULL, spans ANY NOT NULL, last_day TEXT NOT NULL,
    orders ANY NOT NULL, movements ANY NOT NULL, contacts ANY NOT NULL, reports ANY NOT NULL,
    next ANY NOT NULL, series_end INTEGER, records ANY NOT NULL, unfit ANY NOT NULL, assists ANY NOT NULL, shifts ANY NOT NULL,
    PRIMARY KEY (chronicle, period)
) STRICT;
