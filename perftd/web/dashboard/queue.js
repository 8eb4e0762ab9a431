// The daemon's health and its jobs, kept live.
"use strict";

const QUEUE_ROWS = 15;

/** @param {Job} job */
function describeJob(job) {
  const position = [job.fen, ...(job.moves ?? [])].filter(Boolean).join(" ");
  const words = position || [job.request.suites ?? job.request.build ?? []].flat().join(", ");
  const shown = element("code", "question", words);
  shown.title = words;
  return shown;
}

/** @param {Job} job */
function jobRow(job) {
  const open = async () => {
    showPage("jobs");
    window.scrollTo(0, 0);
    await showJob(job.id);
  };
  return [
    linkButton(String(job.id), open),
    jobBadge(job),
    job.engine ? `${job.kind}, ${job.engine}` : job.kind,
    describeJob(job),
    String(job.depth ?? ""),
    job.state === "running" ? jobProgress(job) : formatCount(job.nodes ?? ""),
    isUnderWay(job)
      ? linkButton("Cancel", () => api(`jobs/${job.id}`, { method: "DELETE" }))
      : job.seconds ? formatSeconds(job.seconds) : "",
  ];
}

/**
 * @param {Job[]} jobs
 * @param {string} ifNone
 */
function jobTable(jobs, ifNone) {
  const headings = ["Job", "State", "Kind", "Question", ">Depth", ">Nodes", ">Time"];
  return jobs.length ? table(headings, jobs.map(jobRow)) : element("p", "muted", ifNone);
}

/**
 * Changes only what differs, so that a button stays under the pointer, and keeps the focus, while a job runs.
 * @param {Element} shown
 * @param {Element} fresh
 */
function updateTable(shown, fresh) {
  /** @type {(root: Element) => string} */
  const jobIds = (root) => [...root.querySelectorAll("td:first-child")].map((cell) => cell.textContent).join();
  if (!jobIds(fresh) || jobIds(shown) !== jobIds(fresh)) {
    shown.replaceChildren(fresh);
    return;
  }
  const freshCells = fresh.querySelectorAll("td");
  shown.querySelectorAll("td").forEach((cell, i) => {
    if (!cell.isEqualNode(freshCells[i])) cell.replaceWith(freshCells[i]);
  });
}

/** Running jobs come first, however many newer ones there are. */
async function drawQueue() {
  /** @type {[{jobs: Job[]}, {jobs: Job[]}, Health]} */
  const [running, newest, health] = await Promise.all([
    api(`jobs?state=running&limit=${QUEUE_ROWS}`),
    api(`jobs?limit=${QUEUE_ROWS}`),
    api("health"),
  ]);
  const jobs = new Map([...running.jobs, ...newest.jobs].map((job) => [job.id, job]));
  updateTable(byId("queue"), jobTable([...jobs.values()], "No jobs yet."));
  const facts = [
    `${health.version} on ${health.machine.host}`,
    `${health.kernel} kernel`,
    `${formatCount(health.running)} running, ${formatCount(health.queued)} queued`,
  ];
  byId("health").replaceChildren(facts.join(" · "), " ", health.error ? badge(`${health.status}: ${health.error}`) : "");
}

/** @param {number} seconds */
function pause(seconds) {
  return new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
}

/** Redraws at most four times a second, however many jobs change, and reconnects after a restart. */
async function watchQueue() {
  let stale = false;
  let drawing = false;
  const changed = async () => {
    stale = true;
    if (drawing) return;
    for (drawing = true; stale; await pause(0.25)) {
      stale = false;
      await drawQueue().catch(showProblem);
    }
    drawing = false;
  };
  for (; ; await pause(1)) {
    try {
      await followEvents(changed);
    } catch (error) {
      if (error instanceof SignInNeeded) throw error;
    }
    byId("health").replaceChildren(element("span", "badge bad", "reconnecting"));
  }
}
