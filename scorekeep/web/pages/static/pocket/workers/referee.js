// The web worker that runs the referee, in the place of a server. The games are files in Python's
// memory, and a change is answered only once the browser's storage has it too.

import { STORAGE_REFUSED } from "../calls.js";

/** @import {PyodideAPI} from "pyodide" */
/** @import {Addresses, Call, Result} from "../calls.js" */

const GAMES = "/scorekeep-games";
const PYTHON = "/python.zip";
const NOT_STORED =
  "This phone's storage is full or refused, so that was not saved. Your cards are kept. " +
  "Make room, or leave private browsing, and try again.";
const GONE_WRONG =
  "scorekeep has gone wrong. The saved games are safe. Close it, and open it again.";

/** Whether the files in memory are those in storage. */
let isInStep = false;

// The first message says where Python's files are, and each later one is a call.
self.onmessage = (/** @type {MessageEvent<Addresses>} */ first) => {
  const starting = start(first.data);
  /** @type {Promise<unknown>} Calls take turns, so none sees a change that is not stored yet. */
  let turn = Promise.resolve();
  self.onmessage = (/** @type {MessageEvent<Call>} */ { data: call, ports: [port] }) => {
    turn = turn
      .then(async () => carryOut(await starting, call))
      .catch((error) => {
        console.error(error);
        isInStep = false;
        return failure(GONE_WRONG);
      })
      .then((result) => port.postMessage(result));
  };
};

/** @param {Addresses} addresses */
async function start({ pyodide: indexURL, python }) {
  const zip = fetch(python).then((response) => response.arrayBuffer());
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, env: { SCOREKEEP_HOME: GAMES } });
  pyodide.FS.writeFile(PYTHON, new Uint8Array(await zip));
  pyodide.FS.mkdirTree(GAMES);
  makeWritesWhole(storageOf(pyodide));
  pyodide.FS.mount(storageOf(pyodide), {}, GAMES);
  pyodide.runPython(`import sys; sys.path.insert(0, "${PYTHON}")`);
  return { pyodide, pocket: pyodide.pyimport("scorekeep.web.pocket").Pocket() };
}

/**
 * @param {Awaited<ReturnType<typeof start>>} python
 * @param {Call} call
 * @returns {Promise<Result>}
 */
async function carryOut({ pyodide, pocket }, { method, action, query, body }) {
  isInStep ||= await copied(pyodide, "from storage");
  if (!isInStep) return failure(method === "GET" ? STORAGE_REFUSED : NOT_STORED);

  const bytes = pyodide.toPy(body);
  const reply = pocket.handle(method, action, JSON.stringify(query), bytes);
  const [, kind, data, , fileName] = reply.toJs();
  reply.destroy();
  bytes.destroy();

  if (pocket.may_write(method, action) && !(await copied(pyodide, "to storage"))) {
    isInStep = false; // so the next call begins by taking the change back
    return failure(NOT_STORED);
  }
  return { kind, data, fileName };
}

/**
 * Storage takes all of a change or none of it.
 * @param {PyodideAPI} pyodide
 * @param {"from storage" | "to storage"} way
 * @returns {Promise<boolean>}
 */
function copied(pyodide, way) {
  return new Promise((resolve) => {
    pyodide.FS.syncfs(way === "from storage", (/** @type {unknown} */ error) => {
      // Safari can lose its connection to storage. This makes the next try open a new one.
      if (error) storageOf(pyodide).quit();
      resolve(!error);
    });
  });
}

/**
 * When one file is refused, Pyodide would go on to store the others, and so half of a change.
 * @param {any} storage
 */
function makeWritesWhole(storage) {
  const storeFile = storage.storeRemoteEntry;
  /** @type {(store: IDBObjectStore, path: string, file: object, done: Function) => void} */
  storage.storeRemoteEntry = (store, path, file, done) =>
    storeFile(store, path, file, (/** @type {unknown} */ error) => {
      done(error);
      try {
        if (error) store.transaction.abort();
      } catch {
        // An earlier file has ended it.
      }
    });
}

/** @param {PyodideAPI} pyodide */
function storageOf(pyodide) {
  return /** @type {any} */ (pyodide.FS).filesystems.IDBFS;
}

/**
 * @param {string} words
 * @returns {Result}
 */
function failure(words) {
  return { failure: words };
}
