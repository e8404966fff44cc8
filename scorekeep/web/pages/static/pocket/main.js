// The entry page, with its referee on this phone.

import { start } from "../app.js";
import { draw } from "../draw.js";
import { current, inStorage, STORAGE_KEY, update, watch } from "../store.js";
import { STORAGE_REFUSED } from "./calls.js";
import { runErrands } from "./errands.js";
import { keepOnThisPhone, tell } from "./keeping.js";
import { WorkerTransport } from "./transport.js";

const LAST_VIEW = `${STORAGE_KEY} view`;
const RELOAD_TIME = 300; // milliseconds; after a reload, the old page lets go within this

/** @param {string} notice */
function showOnly(notice) {
  draw({ ...current(), view: { notice } }, current());
}

/**
 * Each tab has its own copy of the files, so only one may be open. It stays so until it closes.
 * @returns {Promise<boolean>} false if the browser blocks storage, and with it the lock
 */
function becomeOnlyTab() {
  const notice = "The game is open in another tab. Close that one to go on here.";
  const timer = setTimeout(showOnly, RELOAD_TIME, notice);
  return new Promise((resolve) => {
    const hold = () => {
      resolve(true);
      return new Promise(() => {});
    };
    navigator.locks.request("scorekeep games", hold).catch(() => resolve(false));
  }).finally(() => clearTimeout(timer));
}

async function startWorker() {
  await keepOnThisPhone();
  const { pyodide, python } = document.getElementById("main")?.dataset ?? {};
  const worker = new Worker(new URL("workers/referee.js", import.meta.url), { type: "module" });
  worker.postMessage({
    pyodide: new URL(`${pyodide}/`, location.href).href,
    python: new URL(`${python}`, location.href).href,
  });
  return worker;
}

/** The last score is shown at once, and cards can be tapped, while Python starts. */
function showLastView() {
  const view = inStorage((storage) => JSON.parse(storage.getItem(LAST_VIEW) ?? "null"));
  try {
    update((state) => ({ ...state, view }));
  } catch {
    update((state) => ({ ...state, view: null })); // an earlier edition's, which has another shape
  }
  watch((state, before) => {
    if (state.view === before.view) return;
    // The view of a failure would hide the last score.
    if (state.view?.mayChooseGame) {
      inStorage((storage) => storage.setItem(LAST_VIEW, JSON.stringify(state.view)));
    }
    if (state.device?.isStarting) tell({ isStarting: false });
  });
}

if (!navigator.locks) {
  showOnly("scorekeep needs an https address, and a browser from 2023 or later.");
} else if (await becomeOnlyTab()) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  update((state) => ({
    ...state,
    device: { isStarting: true, offline: "fetching", percent: 0, isInstalled },
  }));
  const transport = new WorkerTransport(startWorker());
  start(transport);
  showLastView();
  runErrands(transport);
} else {
  showOnly(STORAGE_REFUSED);
}
