// What the dashboard reads of the daemon's API; see /v1/openapi.json.

interface DivideChild {
  uci: string;
  san: string | null;
  fen: string | null;
  nodes: string | null;
}

interface Job {
  id: number;
  kind: string;
  state: string;
  request: { suites?: string | string[]; build?: string };
  fen?: string;
  moves?: string[];
  depth?: number;
  engine?: string;
  progress: number;
  seconds_left: number | null;
  nodes: string | null;
  expected: string | null;
  reference: string | null;
  verdict: string | null;
  seconds: number | null;
  error?: string;
  children?: DivideChild[];
  result?: { failures?: CountFailure[] };
}

interface Health {
  status: string;
  error?: string;
  version: string;
  machine: { host: string };
  kernel: string;
  threads: number;
  queued: number;
  running: number;
}

interface SuiteSummary {
  name: string;
  positions: number;
  counts: number;
  max_depth: number;
  provenance: string;
}

/** A position reached from `root`, to be counted `depth` plies further. */
interface Exploration {
  root: string;
  steps: { uci: string; san: string; fen: string | null }[];
  depth: number;
  engine?: string;
}
