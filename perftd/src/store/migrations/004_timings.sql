-- Timings that may be compared with each other: one workload, on one machine, with one set of settings.
CREATE TABLE series (
    id       INTEGER PRIMARY KEY,
    name     TEXT NOT NULL,
    machine  TEXT NOT NULL,
    settings TEXT NOT NULL,
    workload TEXT NOT NULL,    -- ours by name, or the tool that an import came from
    scale    INTEGER NOT NULL, -- 0 for an import
    UNIQUE (name, machine, settings, workload, scale)
) STRICT;

-- One run of `bench`, or one benchmark of an imported file.
CREATE TABLE timings (
    id              INTEGER PRIMARY KEY,
    series          INTEGER NOT NULL REFERENCES series,
    build           TEXT NOT NULL,
    fingerprint     INTEGER NOT NULL, -- of the samples, so that importing or merging twice adds nothing
    recorded_ms     INTEGER NOT NULL,
    origin          INTEGER REFERENCES origins, -- this and the next two are NULL for an import
    nodes           TEXT,
    startup_seconds REAL,
    UNIQUE (series, build, fingerprint)
) STRICT;

CREATE TABLE timing_samples (
    timing  INTEGER NOT NULL REFERENCES timings ON DELETE CASCADE,
    number  INTEGER NOT NULL,
    seconds REAL NOT NULL CHECK (seconds > 0),
    PRIMARY KEY (timing, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE accepted_changes (
    series INTEGER NOT NULL REFERENCES series,
    build  TEXT NOT NULL,
    note   TEXT NOT NULL,
    PRIMARY KEY (series, build)
) STRICT, WITHOUT ROWID;

CREATE TABLE gates (
    id          INTEGER PRIMARY KEY,
    recorded_ms INTEGER NOT NULL,
    build       TEXT NOT NULL,
    base_origin INTEGER NOT NULL REFERENCES origins,
    head_origin INTEGER NOT NULL REFERENCES origins,
    result      TEXT NOT NULL, -- the JSON that `gate --json` prints
    UNIQUE (recorded_ms, build, result)
) STRICT;
