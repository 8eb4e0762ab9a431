-- The daemon's jobs. A running job is still 'queued' here, so that a restart simply runs it again.
CREATE TABLE jobs (
    id           INTEGER PRIMARY KEY AUTOINCREMENT, -- never used again, even after pruning
    kind         TEXT NOT NULL,
    state        TEXT NOT NULL,
    verdict      TEXT NOT NULL, -- '' unless done
    request      TEXT NOT NULL, -- JSON
    submitted_at INTEGER NOT NULL,
    started_at   INTEGER,
    finished_at  INTEGER,
    seconds      REAL,
    origin_id    INTEGER REFERENCES origins,
    nodes        TEXT,
    expected     TEXT,
    reference    TEXT, -- where `expected` came from
    cause        TEXT,
    error        TEXT,
    details      TEXT -- JSON: a divide, or the result of another kind of job
) STRICT;

-- Serves every filter of the job list, as one range for each combination that the filter allows.
CREATE INDEX jobs_by_class ON jobs (state, kind, verdict);

-- Idempotency keys. The jobs of one request have consecutive ids.
CREATE TABLE job_keys (
    first_id INTEGER PRIMARY KEY,
    key      TEXT NOT NULL UNIQUE,
    digest   TEXT NOT NULL, -- of the request
    count    INTEGER NOT NULL
) STRICT;
