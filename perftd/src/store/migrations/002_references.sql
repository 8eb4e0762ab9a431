CREATE TABLE suites (
    id          INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused, so that a reader notices a replacement
    name        TEXT NOT NULL UNIQUE,
    shipped     INTEGER NOT NULL,
    file        TEXT NOT NULL DEFAULT '',
    provenance  TEXT NOT NULL DEFAULT '',
    digest      INTEGER NOT NULL DEFAULT 0,
    positions   INTEGER NOT NULL DEFAULT 0,
    counts      INTEGER NOT NULL DEFAULT 0,
    max_depth   INTEGER NOT NULL DEFAULT 0,
    imported_ms INTEGER NOT NULL DEFAULT 0
) STRICT;

-- One row for each position of a suite. Its counts share the row, since they are always read together,
-- and a row for each would make a large import several times slower.
CREATE TABLE suite_entries (
    suite    INTEGER NOT NULL REFERENCES suites (id),
    number   INTEGER NOT NULL,
    -- A hash of the canonical position. NULL where the row only repeats an earlier one of its suite.
    identity INTEGER,
    fen      TEXT NOT NULL,
    name     TEXT NOT NULL,
    source   TEXT NOT NULL,
    -- Words in decimal: DEPTH:NODES@LINE, each followed by ,STATISTIC=VALUE for any statistics (pf_stat).
    counts   TEXT NOT NULL,
    -- A line for each legal move: the move, a space, and the FEN after it.
    moves    TEXT NOT NULL,
    PRIMARY KEY (suite, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX suite_entries_by_identity ON suite_entries (identity) WHERE identity IS NOT NULL;
