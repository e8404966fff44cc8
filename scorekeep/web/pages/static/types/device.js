// What only the pocket edition has.

/**
 * @typedef {object} Device
 * @property {"checking" | "fetching" | "ready" | "refused"} offline whether it can open with no network
 * @property {number} percent of its files that are fetched
 * @property {boolean} isStarting
 * @property {boolean} hasFailed which is told above the screen
 * @property {boolean} isInstalled on the home screen
 * @property {{action: Errand["action"], file: File} | null} readyFile the next tap shares it
 *
 * @typedef {{lastSent: string, mostBytes: number, mayUndoBring: boolean}} Files
 * @typedef {object} Errand
 * @property {"games.zip" | "scores.html" | "bring"} action
 * @property {{name: string, contents: Blob}[]} files to bring
 * @property {Record<string, boolean>} answers by the keys of the questions so far
 *
 * @typedef {object} HeldErrand Nothing is brought until its question is answered.
 * @property {Errand} errand
 * @property {{keys: string[], news: string, words: string}} question
 */

export {};
