-- A deep count, split into the distinct positions `ply` moves from its root.
CREATE TABLE plans (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- never reused: a run may outlive its plan's removal
    fen        TEXT NOT NULL, -- the position's canonical key
    depth      INTEGER NOT NULL,
    ply        INTEGER NOT NULL,
    units      INTEGER NOT NULL,
    seconds    REAL NOT NULL DEFAULT 0, -- on the clock, over all runs
    created_ms INTEGER NOT NULL,
    UNIQUE (fen, depth)
) STRICT;

-- The finished units. The others follow from the plan, so that starting a count writes one row.
CREATE TABLE units (
    plan_id   INTEGER NOT NULL REFERENCES plans ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    fen       TEXT NOT NULL,
    paths     TEXT NOT NULL, -- the move sequences that reach it
    nodes     TEXT NOT NULL, -- its own count, at depth - ply
    seconds   REAL NOT NULL, -- summed over threads
    origin_id INTEGER NOT NULL REFERENCES origins,
    PRIMARY KEY (plan_id, number)
) STRICT, WITHOUT ROWID;
