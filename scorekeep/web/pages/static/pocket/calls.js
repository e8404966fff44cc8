// What the page and the referee's web worker say to each other.

/**
 * @typedef {{pyodide: string, python: string}} Addresses of Pyodide's folder and of our zip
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
