// What the store holds: suites, verifications with their failures, and timings.
"use strict";

const RECENT_RECORDS = 20;

/** @param {string} command the one that would record some */
function nothingYet(command) {
  return element("p", "muted", "None yet; ", element("code", "", command), " records them.");
}

/** @param {SuiteSummary} suite */
function suiteRow(suite) {
  const sizes = [suite.positions, suite.counts, suite.max_depth].map(formatCount);
  return [suite.name, ...sizes, suite.provenance || "imported"];
}

async function drawSuites() {
  /** @type {[{suites: SuiteSummary[]}, {runs: VerificationRun[]}, {jobs: Job[]}]} */
  const [{ suites }, { runs }, { jobs }] = await Promise.all([
    api("suites"),
    api(`runs?limit=${RECENT_RECORDS}`),
    api(`jobs?verdict=mismatch&limit=${RECENT_RECORDS}`),
  ]);
  /** @type {VerificationRun[]} */
  const detailed = await Promise.all(runs.map((run) => (run.failed ? api(`runs/${run.id}`) : run)));
  const firstFailed = runs.findIndex((run) => run.failed > 0);
  const cards = detailed.map((run, i) => runCard(run, i === firstFailed));
  const headings = ["Suite", ">Positions", ">Counts", ">Deepest", "Source"];
  byId("suite-list").replaceChildren(table(headings, suites.map(suiteRow)));
  byId("runs").replaceChildren(...(cards.length ? cards : [nothingYet("perftd verify")]));
  byId("mismatches").replaceChildren(jobTable(jobs, "None."));
}

async function drawSpeed() {
  /** @type {{series: HistorySeries[]}} */
  const { series } = await api("history");
  byId("series").replaceChildren(...(series.length ? series.map(seriesCard) : [nothingYet("perftd bench")]));
}
