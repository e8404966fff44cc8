// One request to the scorekeeper's computer. The scoreboard uses it too, so it suits Chromium 68.

/** @import {Link} from "./types/state.js" */
/** @typedef {{link: Link, tag: string, text: string}} Answer Its text is empty if nothing changed. */

// In milliseconds. transport.py ends a wait after 25 seconds, so more than that is a lost link.
const LONGEST_WAIT = 30000;
const LONGEST_POST = 6000;
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 4000;

/**
 * Wait until what is at the address no longer has this tag.
 * @param {string} address
 * @param {string} tag
 * @param {AbortSignal} [signal]
 */
export function waitForChange(address, tag, signal) {
  const headers = { "If-None-Match": tag || '""', Prefer: "wait=25" };
  return ask(address, { headers }, LONGEST_WAIT, signal);
}

/**
 * @param {string} address
 * @param {object} body
 */
export function post(address, body) {
  const headers = { "Content-Type": "application/json" };
  return ask(address, { method: "POST", headers, body: JSON.stringify(body) }, LONGEST_POST);
}

/**
 * How long to wait before trying again.
 * @param {number} failures in a row
 */
export function pauseAfter(failures) {
  return Math.min(FIRST_PAUSE * failures, LONGEST_PAUSE);
}

/**
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} patience
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
async function ask(address, options, patience, signal) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  if (signal) signal.addEventListener("abort", () => stop.abort());
  try {
    const response = await fetch(address, { ...options, cache: "no-store", signal: stop.signal });
    if (response.redirected) location.replace(response.url);
    const tag = response.headers.get("ETag") || "";
    return { link: linkAfter(response.status), tag, text: await response.text() };
  } catch {
    return { link: "lost", tag: "", text: "" };
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {number} status
 * @returns {Link}
 */
function linkAfter(status) {
  if (status === 404) return "gone";
  return status < 500 ? "up" : "lost";
}
