// One job at length: its board, its count, and its divide, through which the user clicks down.
"use strict";

/** Stops the watching of the job that was shown before. */
let explorerWatch = new AbortController();

/** @param {Job} job */
function isUnderWay(job) {
  return job.state === "queued" || job.state === "running";
}

/** @param {Job} job */
function jobProgress(job) {
  const bar = element("progress", "");
  bar.setAttribute("value", String(job.progress));
  const left = job.seconds_left === null ? "" : `${formatSeconds(Math.ceil(job.seconds_left))} left`;
  return element("span", "muted", bar, left);
}

/** @param {Job} job */
function jobBadge(job) {
  return badge(job.verdict ?? job.state);
}

/** @param {Exploration} view */
function explorerTrail(view) {
  const crumbs = ["Start", ...view.steps.map((step) => step.san)].map((label, kept) => {
    const above = { ...view, steps: view.steps.slice(0, kept), depth: view.depth + view.steps.length - kept };
    return kept === view.steps.length ? element("strong", "", label) : linkButton(label, () => explore(above));
  });
  return element("p", "trail", ...crumbs.flatMap((crumb, i) => (i ? ["›", crumb] : [crumb])));
}

/**
 * @param {Exploration} view
 * @param {DivideChild[]} children
 * @param {DivideChild[] | undefined} reference perftd's own divide, beside an engine's
 */
function divideTable(view, children, reference) {
  const rightCounts = new Map(reference?.map((child) => [child.uci, child.nodes]));
  /** @type {(child: DivideChild) => boolean} */
  const differs = (child) => reference !== undefined && child.nodes !== rightCounts.get(child.uci);
  const rows = [...children]
    .sort((one, other) => Number(differs(other)) - Number(differs(one)) || (one.uci < other.uci ? -1 : 1))
    .map(({ uci, san, fen, nodes }) => {
      const below = { ...view, steps: [...view.steps, { uci, san: san ?? uci, fen }], depth: view.depth - 1 };
      const move = san && view.depth > 1 ? linkButton(san, () => explore(below)) : (san ?? "illegal");
      const row = [move, element("code", "", uci), nodes === null ? "missing" : formatCount(nodes)];
      const verdict = differs({ uci, san, fen, nodes }) ? badge("mismatch") : "";
      return reference ? [...row, formatCount(rightCounts.get(uci) ?? "–"), verdict] : row;
    });
  return table(["Move", "UCI", ...(reference ? [`>${view.engine}`, ">perftd", ""] : [">Nodes"])], rows);
}

/** @param {Job} job */
function jobFacts(job) {
  const facts = [
    `Job ${job.id}`,
    job.depth === undefined ? job.kind : `depth ${job.depth}`,
    job.engine,
    job.seconds && formatSeconds(job.seconds),
    job.verdict === "mismatch" && job.expected && `expected ${formatCount(job.expected)}`,
    job.reference && `reference: ${job.reference}`,
  ];
  return [
    element("p", "total", job.nodes === null ? "" : formatCount(job.nodes), jobBadge(job)),
    element("p", "muted", facts.filter(Boolean).join(" · ")),
    isUnderWay(job) ? element("p", "", jobProgress(job)) : "",
    job.error ? element("p", "", job.error) : "",
  ];
}

/**
 * @param {Job} job
 * @param {Exploration | null} view null for a job that has no position
 * @param {Job | null} reference
 */
function drawJob(job, view, reference) {
  const answer = element("div", "answer", view ? explorerTrail(view) : "", ...jobFacts(job));
  if (view && job.children?.length) {
    answer.append(divideTable(view, job.children, reference?.children));
  } else if (view && view.depth > 0 && !job.children && job.state === "done") {
    answer.append(element("p", "", linkButton("Divide by move", () => explore(view))));
  }
  if (job.result) {
    const wholeResult = () => [element("pre", "scroll", JSON.stringify(job.result, null, 2))];
    answer.append(failureList(job.result.failures ?? []), foldingCard(["Result as JSON"], false, wholeResult));
  }
  byId("explorer").replaceChildren(answer);
  byId("explorer").hidden = false;
  if (!view) return;
  const reached = view.steps.at(-1)?.fen;
  const fen = reached ?? job.fen ?? "";
  const caption = view.steps.length && !reached ? element("p", "muted", "Before the moves:") : "";
  byId("explorer").prepend(element("div", "position", drawBoard(fen), caption, element("code", "fen", fen)));
}

/**
 * Draws the job until it has ended.
 * @param {number} id
 * @param {Exploration} [known] what was submitted, with the positions on the way
 * @param {number} [referenceId]
 */
async function showJob(id, known, referenceId) {
  explorerWatch.abort();
  explorerWatch = new AbortController();
  const options = { signal: explorerWatch.signal };
  for (let wait = 0.2; ; wait = 0.5) {
    /** @type {[Job, Job | null]} */
    const [job, reference] = await Promise.all([
      api(`jobs/${id}?wait=${wait}`, options),
      referenceId ? api(`jobs/${referenceId}?wait=${wait}`, options) : null,
    ]);
    const steps = (job.moves ?? []).map((uci) => ({ uci, san: uci, fen: null }));
    const own = job.fen ? { root: job.fen, steps, depth: job.depth ?? 0, engine: job.engine } : null;
    drawJob(job, known ?? own, reference);
    if (!isUnderWay(job) && !(reference && isUnderWay(reference))) return;
  }
}

/**
 * An engine gets the moves and not their FEN, since some faults show only in positions that it has played into.
 * @param {Exploration} view
 */
async function explore(view) {
  const request = { fen: view.root, moves: view.steps.map((step) => step.uci), depth: view.depth, divide: true };
  const id = await submitJob({ ...request, engine: view.engine });
  await showJob(id, view, view.engine ? await submitJob(request) : undefined);
}
