// Earlier editions kept the games of every copy on an origin in one database. Now each copy has
// its own. The shared one is only ever read, as another copy may still need it or be using it.

import { STORAGE_KEY } from "../store.js";

export const OUR_DATABASE = STORAGE_KEY;
const ANY_COPY = "scorekeep /";
const SHARED_DATABASE = "/scorekeep-games";
const SHARED_LOCK = "scorekeep games";
// As Pyodide lays out a database.
const LAYOUT_VERSION = 21;
const FILES = "FILE_DATA";

/**
 * Nothing says which copy a game was played in, so each copy that was in use gets them all.
 * So does the first to be opened, in case the address has changed.
 * @param {boolean} wasInUse
 */
export async function inheritSharedGames(wasInUse) {
  const names = (await indexedDB.databases()).map(({ name }) => name ?? "");
  if (names.includes(OUR_DATABASE) || !names.includes(SHARED_DATABASE)) return;
  if (!wasInUse && names.some((name) => name.startsWith(ANY_COPY))) return;
  // An earlier edition's tab holds this for as long as it may save a round.
  await navigator.locks.request(SHARED_LOCK, async () => createOurs(await sharedFiles()));
}

/** @returns {Promise<Map<IDBValidKey, unknown>>} by path */
async function sharedFiles() {
  const database = await resultOf(indexedDB.open(SHARED_DATABASE));
  try {
    const store = database.transaction(FILES).objectStore(FILES);
    const [paths, files] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    return new Map(paths.map((path, at) => [path, files[at]]));
  } finally {
    database.close();
  }
}

/**
 * It is filled as it is made, so it has all the files or does not exist.
 * @param {Map<IDBValidKey, unknown>} files
 */
async function createOurs(files) {
  const opening = indexedDB.open(OUR_DATABASE, LAYOUT_VERSION);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore(FILES);
    store.createIndex("timestamp", "timestamp");
    for (const [path, file] of files) store.put(file, path);
  };
  (await resultOf(opening)).close();
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
