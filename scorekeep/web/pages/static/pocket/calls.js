// What the page and the referee's web worker say to each other.

/**
 * @typedef {{name: string, clientId?: string}} Claim the lock on the games, and this tab's id
 *
 * @typedef {object} Start The first message. The answer is whether Python has started.
 * @property {string} pyodide the address of its folder
 * @property {string} python the address of our zip
 * @property {string} database
 * @property {Claim} claim
 *
 * @typedef {object} Call
 * @property {"GET" | "POST"} method
 * @property {string} action
 * @property {Record<string, string>} query
 * @property {Uint8Array} body
 *
 * @typedef {{kind: string, data: Uint8Array<ArrayBuffer>, fileName: string} | {failure: string}} Result
 */

export const STORAGE_REFUSED =
  "This browser refuses to store games. Allow this site to store data, and open it again.";
