// What the pages of a club night show.

/** @import {Debts, NewGame} from "./games.js" */

/**
 * A club night, for someone who is at no table.
 * @typedef {object} Lobby
 * @property {string[]} names
 * @property {string[]} guesses at who is meant by a name that is nobody's
 * @property {boolean} isCheckedIn
 * @property {boolean} isAtTheDoor they have asked to be checked in
 * @property {boolean} isSittingOut
 * @property {{number: number, game: string, round: string, hasRoom: boolean, html: string}[]} tables
 * @property {string} html
 */

/**
 * @typedef {object} Organiser
 * @property {string[]} people who can be checked in or out
 * @property {string[]} present
 * @property {string[]} atTheDoor who have asked to be checked in
 * @property {{name: string, key: string, words: string, mayLeave: boolean}[]} stillSeated though checked out
 * @property {Unfinished[]} [unfinished] only for the screen of totals
 * @property {string[]} free those of them who are not playing
 * @property {string} champion a sentence, or nothing
 * @property {string} waiting likewise, for those who sit out
 * @property {{key: string, number: number, title: string, state: string, isEarlier: boolean}[]} tables
 * @property {string} asked the key of the table that the phone asked for, if it did
 * @property {string} token it differs after any draw is started or taken back
 * @property {boolean} mayTakeBack
 * @property {NewGame} choices
 * @property {Debts} debts
 * @property {string} html the standings
 *
 * @typedef {object} Unfinished A table that can be given its final totals.
 * @property {string} key
 * @property {string} game
 * @property {string} round
 * @property {{id: string, name: string}[]} players
 * @property {boolean} hasRounds
 *
 * @typedef {object} Proposal A draw that is not started yet.
 * @property {string} by
 * @property {string} title
 * @property {number[]} numbers
 * @property {string[][]} tables
 * @property {string[]} sittingOut
 * @property {string} seen the night's token, and who was free, when it was drawn
 * @property {string[]} free
 * @property {string} whySittingOut a sentence, or nothing
 * @property {string} leftOut likewise, for those who are still playing
 * @property {string[]} warnings
 * @property {string} [picked] the first of two players to swap
 */

export {};
