// The web worker that runs the referee, in the place of a server. The games are files in Python's
// memory, and a change is answered only once the browser's storage has it too.

import { STORAGE_REFUSED } from "../calls.js";
import { copy, isLostConnection, mountStorage } from "./storage.js";

/** @import {Call, Claim, Result, Start} from "../calls.js" */

const GAMES = "/scorekeep-games";
const PYTHON = "/python.zip";
const NOT_STORED =
  "This phone's storage is full or refused, so that was not saved. Your cards are kept. " +
  "Make room, or leave private browsing, and try again.";
const OUT_OF_REACH =
  "The browser has lost touch with its storage. Your saved games and your cards are kept. " +
  "Close scorekeep, and open it again.";
const GONE_WRONG =
  "scorekeep has gone wrong. The saved games are safe. Close it, and open it again.";

/** Whether the files in memory are those in storage. */
let isInStep = false;

// The first message says where Python's files are, and each later one is a call.
self.onmessage = (/** @type {MessageEvent<Start>} */ first) => {
  const starting = Promise.race([start(first.data), failureToStart()]).then(
    (python) => {
      self.postMessage(true);
      return python;
    },
    (error) => {
      console.error(error);
      self.postMessage(false);
      return forEver();
    },
  );
  /** @type {Promise<unknown>} Calls take turns, so none sees a change that is not stored yet. */
  let turn = Promise.resolve();
  self.onmessage = (/** @type {MessageEvent<Call>} */ { data: call, ports: [port] }) => {
    turn = turn
      .then(async () => carryOut(await starting, call, first.data.claim))
      .catch((error) => {
        console.error(error);
        isInStep = false;
        return failure(GONE_WRONG);
      })
      .then((result) => port.postMessage(result));
  };
};

/**
 * When WebAssembly fails, Pyodide only logs that, and never ends its start.
 * @returns {Promise<never>}
 */
function failureToStart() {
  return new Promise((_resolve, reject) => {
    self.onunhandledrejection = (event) => reject(event.reason);
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = (...parts) => {
      const made = instantiate(...parts);
      made.catch(reject);
      return made;
    };
  });
}

/** @param {Start} start */
async function start({ pyodide: indexURL, python, database }) {
  const zip = fetch(python).then((response) => response.arrayBuffer());
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL, env: { SCOREKEEP_HOME: GAMES } });
  pyodide.FS.writeFile(PYTHON, new Uint8Array(await zip));
  mountStorage(pyodide, GAMES, database);
  pyodide.runPython(`import sys; sys.path.insert(0, "${PYTHON}")`);
  return { pyodide, pocket: pyodide.pyimport("scorekeep.web.pocket").Pocket() };
}

/**
 * @param {Awaited<ReturnType<typeof start>>} python
 * @param {Call} call
 * @param {Claim} claim
 * @returns {Promise<Result>}
 */
async function carryOut({ pyodide, pocket }, { method, action, query, body }, claim) {
  if (!isInStep) {
    const error = await copy(pyodide, "from storage");
    if (error) return storageFailure(error, method === "GET" ? STORAGE_REFUSED : NOT_STORED);
    isInStep = true;
  }

  const bytes = pyodide.toPy(body);
  const reply = pocket.handle(method, action, JSON.stringify(query), bytes);
  const [, kind, data, , fileName] = reply.toJs();
  reply.destroy();
  bytes.destroy();

  if (pocket.may_write(method, action)) {
    // A tab that wakes may not have heard yet that another has the games, and has changed them.
    if (!(await isHeld(claim))) return forEver();
    const error = await copy(pyodide, "to storage");
    if (error) {
      isInStep = false; // so the next call begins by taking the change back
      return storageFailure(error, NOT_STORED);
    }
  }
  return { kind, data, fileName };
}

/** @param {Claim} claim */
async function isHeld({ name, clientId }) {
  const { held = [] } = await navigator.locks.query();
  return held.some((lock) => lock.name === name && lock.clientId === clientId);
}

/**
 * A request with no answer stays in the outbox, for the next page that opens.
 * @returns {Promise<never>}
 */
function forEver() {
  return new Promise(() => {});
}

/**
 * @param {Error} error
 * @param {string} ifRefused
 */
function storageFailure(error, ifRefused) {
  return failure(isLostConnection(error) ? OUT_OF_REACH : ifRefused);
}

/**
 * @param {string} words
 * @returns {Result}
 */
function failure(words) {
  return { failure: words };
}
