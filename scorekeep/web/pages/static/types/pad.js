// What is tapped on a keypad, and what the referee makes of it.

/**
 * The Referee screen has a keypad for each of its two questions.
 * @typedef {{about: "ruling" | "pile", ruling: Pad, pile: Pad}} Dispute
 */

/**
 * @typedef {object} Preview
 * @property {[label: string, points: number][]} lines
 * @property {string} total
 * @property {string[]} faults
 * @property {string[]} remarks
 */

/**
 * What is on a keypad.
 * @typedef {object} Pad
 * @property {string[]} melds
 * @property {string[]} hand
 * @property {string} typed points, as far as they are tapped
 * @property {Side | "points"} side where the next tap goes
 * @property {number} at and after how many cards
 * @property {string[][]} [earlier] the melds before each tap on the grid
 *
 * @typedef {"melds" | "hand"} Side
 * @typedef {{melds: string[], hand: string[]} | {points: string}} Taps
 */

/**
 * The keys that take a set in one tap, as entry/keypad.py describes them.
 * @typedef {{rows: GridRow[], wild: string, copies: number}} Grid
 *
 * @typedef {object} GridRow
 * @property {string} plain
 * @property {string[]} named
 * @property {{size: number, name: string}[]} sets
 * @property {string} wildKey
 */

export {};
