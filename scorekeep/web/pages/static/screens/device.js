// The parts that only the pocket edition has, where the games are on this phone alone.

import { busy, button, element, prose, question } from "../elements.js";
import { opened } from "../navigation.js";
import { asked, isSending, NOWHERE } from "../requests.js";
import { update } from "../store.js";

/** @import {Device, Errand, Files, HeldErrand} from "../types/device.js" */
/** @import {State} from "../types/state.js" */

const READY = "Ready to work with no network.";
const NOT_KEPT =
  "The download broke off, or this browser has not kept it. So scorekeep needs a network to open.";
const LICENCES = new URL("../../licences.html", import.meta.url).href;
const HOME_SCREEN_ADVICE =
  "Add scorekeep to the home screen before the first game, or the browser may clear your games. " +
  "On an iPhone, the home screen's copy may start with no games. To move them, use Send games " +
  "here, and Bring games in that copy.";

/** @param {Device} device */
export function readiness({ hasFailed, isStarting, offline, percent }) {
  if (hasFailed) return null;
  if (offline === "fetching") {
    const bar = element("progress", { max: 100, value: percent });
    return element("label", { id: "readiness" }, `Fetching scorekeep, once: ${percent}%`, bar);
  }
  const line = (/** @type {string} */ words) =>
    element("p", { id: "readiness", class: "quiet", role: "status" }, words);
  if (offline !== "refused") return line(isStarting ? "The referee is starting…" : READY);
  const tryAgain = element("button", { type: "button" }, "Try again");
  tryAgain.onclick = () => location.reload();
  return element("div", { class: "stack" }, line(NOT_KEPT), tryAgain);
}

/** @param {Device} device */
export function homeScreenAdvice({ isInstalled }) {
  return !isInstalled && element("p", { class: "quiet" }, HOME_SCREEN_ADVICE);
}

/**
 * @param {State} state
 * @param {Files} files
 */
export function sendingAndBringing(state, files) {
  const isBusy = busy(state.errand !== null);
  const bringButton = element("button", { type: "button", ...isBusy }, "Bring games");
  bringButton.onclick = () => document.getElementById("chooser")?.click();
  return element(
    "section",
    { class: "stack" },
    element("h2", { class: "heading" }, "On this phone"),
    element(
      "div",
      { class: "names" },
      button("League table", (now) => opened(now, { name: "league" })),
      state.view?.game && sendButton(state, "scores", "scores.html"),
      sendButton(state, "games", "games.zip"),
      bringButton,
    ),
    fileChooser(files.mostBytes),
    state.heldErrand ? beforeBringing(state.heldErrand) : outcome(state, files),
    element("p", {}, files.lastSent),
    state.device && homeScreenAdvice(state.device),
    state.device && readiness(state.device),
    element("p", {}, element("a", { href: LICENCES, target: "_blank" }, "Licences")),
  );
}

/**
 * For the winner's screen.
 * @param {State} state
 */
export function sendingScores(state) {
  const send = sendButton(state, "scores", "scores.html");
  return element("div", { id: "outcome", class: "stack" }, send, report(state));
}

/**
 * @param {State} state
 * @param {string} what
 * @param {Errand["action"]} action
 */
function sendButton(state, what, action) {
  const isReady = state.device?.readyFile?.action === action;
  return button(
    isReady ? `Share ${what} now` : `Send ${what}`,
    (now) => withErrand(now, { action, files: [], answers: {} }),
    { class: isReady && "main", ...busy(state.errand !== null) },
  );
}

/** @param {HeldErrand} held */
function beforeBringing({ errand, question: { keys, news, words } }) {
  const answer = (/** @type {string} */ label, /** @type {boolean} */ isYes) => {
    const answers = { ...errand.answers, ...Object.fromEntries(keys.map((key) => [key, isYes])) };
    return button(label, (now) => withErrand(now, { ...errand, answers }), {
      "data-means": `${label} ${keys}`,
    });
  };
  const stop = button("Bring nothing", (now) => ({ ...now, heldErrand: null }), { class: "plain" });
  return element(
    "div",
    { id: "outcome", role: "alert" },
    question(`${news} ${words}`, answer("Yes", true), answer("No, keep mine", false), stop),
  );
}

/**
 * @param {State} state
 * @param {Files} files
 */
function outcome(state, { mayUndoBring }) {
  if (state.report.length === 0 && !mayUndoBring) return null;
  return element(
    "div",
    { id: "outcome", class: "stack" },
    report(state),
    mayUndoBring && undoBringing(state),
  );
}

/** @param {State} state */
function report(state) {
  const lines = state.report.map((line) => element("p", {}, ...prose(line)));
  return lines.length > 0 && element("div", { class: "remark", role: "status" }, ...lines);
}

/** @param {State} state */
function undoBringing(state) {
  const isBusy = isSending(state, "unbring") || state.errand !== null;
  const undo = button("Undo", (now) => asked(now, "unbring", NOWHERE), {
    "aria-describedby": "brought",
    // Once it has been busy it means another bring, which a double tap must not take back.
    "data-means": `unbring ${isBusy}`,
    ...busy(isBusy),
  });
  const label = element("span", { id: "brought" }, "what was last brought");
  return element("p", { class: "undo" }, undo, label);
}

/** @param {number} mostBytes */
function fileChooser(mostBytes) {
  const chooser = element("input", { id: "chooser", type: "file", multiple: true, hidden: true });
  chooser.onchange = (event) => {
    const shown = /** @type {HTMLInputElement} */ (event.currentTarget);
    // One byte past the limit is enough for the referee to refuse a file.
    const files = [...(shown.files ?? [])].map((file) => ({
      name: file.name,
      contents: file.slice(0, mostBytes + 1),
    }));
    shown.value = ""; // so that the same file can be chosen again
    if (files.length > 0)
      update((state) => withErrand(state, { action: "bring", files, answers: {} }));
  };
  return chooser;
}

/**
 * @param {State} state
 * @param {Errand} errand
 * @returns {State}
 */
function withErrand(state, errand) {
  return { ...state, errand, heldErrand: null, report: [] };
}
