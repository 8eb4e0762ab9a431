-- What made a result: one row for each build, machine and setup that has recorded one.
CREATE TABLE origins (
    id          INTEGER PRIMARY KEY,
    engine      TEXT NOT NULL,
    version     TEXT NOT NULL,
    commit_id   TEXT NOT NULL,
    compiler    TEXT NOT NULL,
    binary_hash TEXT NOT NULL,
    host        TEXT NOT NULL,
    processor   TEXT NOT NULL,
    system      TEXT NOT NULL,
    cores       INTEGER NOT NULL,
    kernel      TEXT NOT NULL,
    threads     INTEGER NOT NULL,
    hash_mb     INTEGER NOT NULL, -- -1: automatic
    UNIQUE (engine, version, commit_id, compiler, binary_hash, host, processor, system, cores, kernel,
            threads, hash_mb)
) STRICT;
