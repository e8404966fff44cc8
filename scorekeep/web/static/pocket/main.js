// The entry page, with its referee on this phone.

import { start } from "../app.js";
import { draw } from "../draw.js";
import { current, inStorage, STORAGE_KEY, update, watch } from "../store.js";
import { runErrands } from "./errands.js";
import { keepOnThisPhone, tell } from "./keeping.js";
import { WorkerTransport } from "./transport.js";

const LAST_VIEW = `${STORAGE_KEY} view`;
const RELOAD_TIME = 300; // milliseconds; after a reload, the old page lets go within this

/** Each tab has its own copy of the files, so only one may be open. It stays so until it closes. */
function onlyTab() {
  const notice = "The game is open in another tab. Close that one to go on here.";
  const timer = setTimeout(() => draw({ ...current(), view: { notice } }, current()), RELOAD_TIME);
  return new Promise((resolve) => {
    navigator.locks.request("scorekeep games", () => {
      clearTimeout(timer);
      resolve(null);
      return new Promise(() => {});
    });
  });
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

if (navigator.locks) {
  await onlyTab();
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
  const notice = "scorekeep needs an https address, and a browser from 2023 or later.";
  draw({ ...current(), view: { notice } }, current());
}
