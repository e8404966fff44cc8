// Each open screen is an entry in the browser's history, so the Back gesture closes it.

import { current, update, watch } from "./store.js";

/** @import {Screen, State} from "./types/state.js" */

let isGoingBack = false; // the browser has been asked to, and has not arrived yet

/**
 * @param {State} state
 * @param {Screen} screen
 * @returns {State}
 */
export function opened(state, screen) {
  return { ...state, screens: [...state.screens, screen], asking: "", isSaving: false };
}

/**
 * Back leads from it straight to the round.
 * @param {State} state
 * @param {Screen} screen
 */
export function shownAlone(state, screen) {
  return opened(atTheRound(state), screen);
}

/**
 * On the organiser's phone, the round is that of the table that was opened.
 * @param {State} state
 * @returns {State}
 */
export function atTheRound(state) {
  const screens = state.screens.filter((screen) => screen.name === "table");
  return { ...state, screens, asking: "", isSaving: false };
}

/**
 * The key of the table that the organiser has opened, or else "".
 * @param {State} state
 */
export function openTable({ screens: [first] }) {
  return first?.name === "table" ? first.key : "";
}

/**
 * @param {State} state
 * @returns {State}
 */
export function closed(state) {
  return { ...state, screens: state.screens.slice(0, -1), asking: "" };
}

export function followHistory() {
  const showWhatHistoryHas = () =>
    update((state) => ({ ...state, screens: screensInHistory(), asking: "" }));
  showWhatHistoryHas();
  watch(matchHistory);
  addEventListener("popstate", () => {
    if (!isGoingBack) return showWhatHistoryHas();
    isGoingBack = false;
    matchHistory(current());
  });
}

/** @returns {Screen[]} */
function screensInHistory() {
  return history.state?.screens ?? [];
}

/** @param {State} state */
function matchHistory({ screens }) {
  const there = screensInHistory();
  if (isGoingBack || JSON.stringify(there) === JSON.stringify(screens)) return;
  if (screens.length < there.length) {
    isGoingBack = true;
    history.go(screens.length - there.length);
  } else if (screens.length === there.length) {
    history.replaceState({ screens }, "");
  } else {
    for (let depth = there.length + 1; depth <= screens.length; depth++) {
      history.pushState({ screens: screens.slice(0, depth) }, "");
    }
  }
}
