// The dashboard's tabs and forms, and its start.
"use strict";

/** @param {string} name */
function showPage(name) {
  for (const tab of byId("tabs").querySelectorAll("button")) {
    tab.setAttribute("aria-current", String(tab.dataset.page === name));
    byId(tab.dataset.page ?? "").hidden = tab.dataset.page !== name;
  }
  if (name === "suites") attempt(drawSuites);
  if (name === "speed") attempt(drawSpeed);
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} action
 */
function onSubmit(id, action) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(action);
  });
}

async function startDashboard() {
  adoptToken();
  /** @type {{engines: {name: string}[]}} */
  const { engines } = await api("engines");
  byId("engine").append(...engines.map(({ name }) => new Option(name, name)));
  byId("tabs").hidden = false;
  showPage("jobs");
  await watchQueue();
}

for (const tab of byId("tabs").querySelectorAll("button")) {
  tab.addEventListener("click", () => showPage(tab.dataset.page ?? ""));
}
onSubmit("question", () => {
  // The last answer must not stand under a question that is then refused.
  explorerWatch.abort();
  byId("explorer").hidden = true;
  return explore({
    root: byId("position").value.trim(),
    steps: [],
    depth: byId("depth").valueAsNumber,
    engine: byId("engine").value || undefined,
  });
});
onSubmit("sign-in", async () => {
  sessionStorage.setItem(TOKEN_KEY, byId("token").value.trim());
  location.reload();
});
// A link opened in a tab that already shows the dashboard changes only the fragment.
window.addEventListener("hashchange", () => location.reload());
attempt(startDashboard);
