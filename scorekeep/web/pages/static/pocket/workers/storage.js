// Copies the games between Python's memory and the browser's storage, with Pyodide's IDBFS.

/** @import {PyodideAPI} from "pyodide" */

/**
 * @param {PyodideAPI} pyodide
 * @param {string} folder
 * @param {string} database
 */
export function mountStorage(pyodide, folder, database) {
  const storage = storageOf(pyodide);
  useDatabase(storage, database);
  makeWritesWhole(storage);
  reportClosedConnections(storage);
  pyodide.FS.mkdirTree(folder);
  pyodide.FS.mount(storage, {}, folder);
}

/**
 * Storage takes all of a change or none of it. Safari drops the connection of a page in the
 * background, so a failure is followed by one more try, with a new connection.
 * @param {PyodideAPI} pyodide
 * @param {"from storage" | "to storage"} way
 * @returns {Promise<Error | null>} what went wrong
 */
export async function copy(pyodide, way) {
  const once = () =>
    new Promise((resolve) => {
      pyodide.FS.syncfs(way === "from storage", (/** @type {unknown} */ error) => {
        if (error) storageOf(pyodide).quit();
        resolve(error ?? null);
      });
    });
  const error = await once();
  return error ? once() : null;
}

/** @param {Error} error */
export function isLostConnection(error) {
  return ["InvalidStateError", "UnknownError"].includes(error.name);
}

/**
 * IDBFS would name it after the folder, which is the same in every copy on an origin. Nor does it
 * wait for the disk, so a flat battery could lose a round that was shown as saved.
 * @param {any} storage
 * @param {string} name
 */
function useDatabase(storage, name) {
  const open = storage.getDB;
  /** @type {(folder: string, done: Function) => void} */
  storage.getDB = (_folder, done) =>
    open(name, (/** @type {unknown} */ error, /** @type {IDBDatabase=} */ database) => {
      if (database) {
        database.transaction = (stores, mode) =>
          IDBDatabase.prototype.transaction.call(database, stores, mode, { durability: "strict" });
      }
      done(error, database);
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

/**
 * If the connection closes between listing the files and copying them, IDBFS never answers.
 * @param {any} storage
 */
function reportClosedConnections(storage) {
  const reconcile = storage.reconcile;
  /** @type {(from: object, to: object, done: Function) => void} */
  storage.reconcile = (from, to, done) => {
    try {
      reconcile(from, to, done);
    } catch (error) {
      done(error);
    }
  };
}

/** @param {PyodideAPI} pyodide */
function storageOf(pyodide) {
  return /** @type {any} */ (pyodide.FS).filesystems.IDBFS;
}
