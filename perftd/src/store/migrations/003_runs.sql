-- Verifications. Suites are named, not linked: a run outlives its suites, and may have checked a file.
CREATE TABLE runs (
    id         INTEGER PRIMARY KEY,
    started_ms INTEGER NOT NULL,
    origin     INTEGER NOT NULL REFERENCES origins (id),
    suites     TEXT NOT NULL,
    verdict    TEXT NOT NULL,
    passed     INTEGER NOT NULL,
    failed     INTEGER NOT NULL,
    skipped    INTEGER NOT NULL,
    nodes      TEXT NOT NULL,
    seconds    REAL NOT NULL
) STRICT;

CREATE TABLE run_failures (
    run      INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    suite    TEXT NOT NULL,
    line     INTEGER NOT NULL,
    fen      TEXT NOT NULL,
    depth    INTEGER NOT NULL,
    expected TEXT NOT NULL,
    actual   TEXT, -- NULL after a crash or a hang
    cause    TEXT NOT NULL,
    detail   TEXT NOT NULL,
    PRIMARY KEY (run, number)
) STRICT, WITHOUT ROWID;
