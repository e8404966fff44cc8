// The page's one state value. Nothing changes it in place: `update` puts a new one in its stead.

import { BLANK } from "./pad.js";

/** @import {Setup} from "./types/games.js" */
/** @import {Dispute} from "./types/pad.js" */
/** @import {Change, Kept, State} from "./types/state.js" */

/** @type {{setup: Setup, dispute: Dispute}} What begins afresh with each game. */
export const NOTHING_BEGUN = {
  setup: {
    kind: "",
    players: [],
    typedName: "",
    dealer: "",
    rules: {},
    moreRules: "",
    showsAllRules: false,
    size: "",
    proposal: null,
    doubts: [],
  },
  dispute: { about: "ruling", ruling: BLANK, pile: BLANK },
};
/** @type {Kept} */
const NOTHING_KEPT = { drafts: {}, outbox: [], phone: newId(), me: "", ownSeat: null };
export const STORAGE_KEY = `scorekeep ${location.pathname.replace(/index\.html$/, "")}`;

/** @type {State} */
let state = {
  ...NOTHING_KEPT,
  ...NOTHING_BEGUN,
  setup: { ...NOTHING_BEGUN.setup, ...setupOfThisTab(), typedName: "" },
  view: null,
  screens: [],
  asking: "",
  held: null,
  isSaving: false,
  passedOver: [],
  said: "",
  link: "up",
  understood: null,
  device: null,
  errand: null,
  heldErrand: null,
  report: [],
};
/** @type {string | null} What this tab last saw in storage, so that it can tell another's writing. */
let lastStored = null;
/** @type {((state: State, before: State) => void)[]} */
const watchers = [];

/** crypto.randomUUID is missing on plain http. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function current() {
  return state;
}

/** @param {(state: State, before: State) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Change} change */
export function update(change) {
  const before = state;
  state = change({ ...state, ...keptByOtherTabs() });
  keep(state);
  if (state.setup !== before.setup) keepSetup(state.setup);
  for (const watcher of watchers) watcher(state, before);
}

/** Take in what other tabs have kept, and let the watchers look again. */
export function refresh() {
  update((same) => same);
}

/** @returns {Partial<Kept>} */
function keptByOtherTabs() {
  const stored = inStorage((storage) => storage.getItem(STORAGE_KEY));
  if (!stored || stored === lastStored) return {};
  lastStored = stored;
  return inStorage(() => JSON.parse(stored)) ?? {};
}

/** @param {Kept} kept */
function keep({ drafts, outbox, phone, me, ownSeat }) {
  const text = JSON.stringify({ drafts, outbox, phone, me, ownSeat });
  if (text === lastStored) return;
  inStorage((storage) => {
    storage.setItem(STORAGE_KEY, text);
    lastStored = text;
  });
}

/**
 * A half-chosen new game outlasts a reload, but not its tab.
 * @param {Setup} setup
 */
function keepSetup(setup) {
  inStorage(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(setup)));
}

/** @returns {Setup | null} */
function setupOfThisTab() {
  return inStorage(() => JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? "null"));
}

/**
 * A browser may refuse to store anything. The page then works, but forgets on a reload.
 * @template T
 * @param {(storage: Storage) => T} work
 */
export function inStorage(work) {
  try {
    return work(localStorage);
  } catch {
    return null;
  }
}

addEventListener("storage", refresh);
