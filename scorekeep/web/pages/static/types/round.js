// A game and its rounds, as the *_view.py modules describe them.

/** @import {Debts} from "./games.js" */
/** @import {Grid} from "./pad.js" */

/**
 * @typedef {object} Scores
 * @property {string[]} players
 * @property {string[][]} above rows of a label and then a cell for each player
 * @property {{id: string, number: number, flag: string, cells: string[]}[]} rounds
 * @property {string[][]} below
 * @property {string} signs what the signs in the cells mean
 */

/**
 * @typedef {object} Saved
 * @property {string} id it stays the same when the round is corrected
 * @property {Round | null} round null once it has been removed
 * @property {boolean} hasChanges that are not saved yet
 * @property {string} note
 * @property {string} working html
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} table its number on a club night, or else 0
 * @property {boolean} [isFinal] of a club night
 * @property {string} title
 * @property {string | null} verdict who won, once it is over
 * @property {{name: string, shortName: string, total: number, last: string, isAway: boolean}[]} totals
 * @property {boolean} seatsMayChange
 * @property {[key: string, label: string][]} keys
 * @property {Grid | null} grid the keys for whole sets, if the game has them
 * @property {string} handCounts why laying nothing is no whole entry, if it is not
 * @property {string} pileRule what may always be taken from the pile, if anything
 * @property {Round} round
 * @property {string[]} notices
 * @property {{label: string, token: string, round?: string, payment?: string} | null} undo
 *   `round` is the id of the one round that it would change
 * @property {{phone: string, round: string, player: string}[]} tappers who is entering just now
 * @property {Debts} [debts] after a game for stakes
 * @property {string} [payments] html: the whole night's, at a club table
 * @property {string} afterword html
 * @property {string} working html
 */

/**
 * @typedef {object} Round
 * @property {string} id it outlasts the removal of an earlier round
 * @property {number} number
 * @property {string} dealer
 * @property {Seat[]} seats
 * @property {string[]} faults
 * @property {Question[]} questions
 * @property {string} waiting what to say if it is saved while entries are missing
 * @property {string} namedCards who has the cards with values of their own
 */

/**
 * @typedef {object} Seat
 * @property {string} id it outlasts a renaming
 * @property {string} name
 * @property {{melds: string[], hand: string[], points: number | null}} taps
 * @property {string[]} versions the requests that gave the entry; none while it is missing
 * @property {string} summary
 */

/**
 * @typedef {object} Question
 * @property {string} kind
 * @property {string} player a seat's id, or "" for the whole table
 * @property {string} words
 * @property {string[]} choices
 * @property {string[]} suspects the seats whose cards may be what is wrong
 */

export {};
