// Talking to the daemon, and showing what goes wrong.
"use strict";

const TOKEN_KEY = "perftd-token";

class SignInNeeded extends Error {}

/** @param {string} id of an element in index.html */
function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** Keeps the link's token for this tab, and takes it out of the address, which people copy and share. */
function adoptToken() {
  const token = /[#&]token=([^&]*)/.exec(location.hash)?.[1];
  if (token === undefined) return;
  sessionStorage.setItem(TOKEN_KEY, decodeURIComponent(token));
  history.replaceState(null, "", location.pathname);
}

/**
 * Paths are relative, so that the daemon can stand under any prefix behind a proxy.
 * @param {string} path under v1/
 * @param {RequestInit} options
 */
async function send(path, options) {
  const token = sessionStorage.getItem(TOKEN_KEY) ?? "";
  if (!/^[ -~]*$/.test(token)) throw new SignInNeeded();
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/json" };
  const response = await fetch(`v1/${path}`, { ...options, headers }).catch((error) => {
    throw error instanceof TypeError ? new Error("The daemon is out of reach.") : error;
  });
  if (response.status === 401) throw new SignInNeeded();
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The daemon answered ${response.status}.`);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function api(path, options = {}) {
  return (await send(path, options)).json();
}

/**
 * @param {object} request
 * @returns {Promise<number>} the job's id
 */
async function submitJob(request) {
  return (await api("jobs", { method: "POST", body: JSON.stringify(request) })).id;
}

/**
 * Calls `changed` on connecting and whenever events arrive, until the stream ends. EventSource cannot send a
 * token.
 * @param {() => void} changed
 */
async function followEvents(changed) {
  const reader = (await send("events", {})).body?.getReader();
  do changed();
  while (reader && !(await reader.read()).done);
}

/** @param {unknown} error null clears the last one */
function showProblem(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  if (error instanceof SignInNeeded) {
    for (const part of document.querySelectorAll("section, nav")) part.toggleAttribute("hidden", true);
    byId("sign-in").hidden = false;
    error = sessionStorage.getItem(TOKEN_KEY) ? new Error("The daemon refused that token.") : null;
  }
  byId("problem").textContent = error instanceof Error ? error.message : "";
  byId("problem").hidden = !error;
}

/** @param {() => Promise<unknown>} action something that the user asked for */
function attempt(action) {
  showProblem(null);
  action().catch(showProblem);
}

/**
 * @param {string} label
 * @param {() => Promise<unknown>} action
 */
function linkButton(label, action) {
  const button = element("button", "link", label);
  button.addEventListener("click", () => attempt(action));
  return button;
}
