// What the Games and New game screens show.

/** @import {Proposal} from "./club.js" */
/** @import {Files} from "./device.js" */

/**
 * @typedef {object} Games
 * @property {OtherGame[]} others the latest that can be opened
 * @property {string[]} longLists the lists of which that is only the start
 * @property {Undo | null} [deleted] only in the pocket edition
 * @property {Files} [files] only in the pocket edition
 * @property {Debts} debts
 * @property {Disagreement[]} disagreements
 *
 * @typedef {{key: string, title: string, state: string, isOver: boolean}} OtherGame
 * @typedef {{id: string, words: string}} Payment
 * @typedef {{label: string, token: string}} Undo
 * @typedef {{people: string[], words: string, undo: Undo | null}} Renaming
 *
 * @typedef {"unfinished" | "finished" | "payments"} ListName
 * @typedef {{page: number, pages: number} & (
 *   {name: "payments", rows: Payment[]} | {name: "unfinished" | "finished", rows: OtherGame[]}
 * )} Listing One page of a long list.
 *
 * @typedef {object} Disagreement A game that was changed in two places.
 * @property {string} key
 * @property {string} words
 * @property {{meaning: string, words: string}[]} versions the first counts for now
 *
 * @typedef {object} Debts
 * @property {string} remark
 * @property {boolean} isBroken
 * @property {{words: string, payer: string, payee: string, seen: string}[]} owed
 * @property {Payment[]} paid
 * @property {boolean} [hasMorePaid]
 * @property {boolean} [mayPayPart]
 * @property {{id: string, words: string, mayKeep: boolean}[]} doubts payments that may be wrong
 */

/**
 * @typedef {{players: string[], lastKind: string, kinds: Kind[]}} NewGame
 * @typedef {{name: string, title: string, dealer: string, sizes: number[], rules: Rule[]}} Kind As it was last played.
 *
 * @typedef {object} Rule
 * @property {string} key
 * @property {string} label
 * @property {string} meaning
 * @property {string} value
 * @property {string[]} choices
 * @property {boolean} isUsual
 * @property {boolean} isHouseRule
 * @property {boolean} isNumber
 */

/**
 * A new game, as far as it has been chosen on this phone.
 * @typedef {object} Setup
 * @property {string} kind
 * @property {string[]} players
 * @property {string} typedName in the box, and not added yet
 * @property {string} dealer
 * @property {Record<string, string>} rules those that were changed, by kind and key
 * @property {string} moreRules
 * @property {boolean} showsAllRules
 * @property {string} size the most at a table, on a club night
 * @property {Proposal | null} proposal
 * @property {(TypedName & NameDoubt)[]} doubts the names that wait for an answer
 */

/**
 * @typedef {object} TypedName
 * @property {string} name
 * @property {"new" | "latecomer" | "lobby" | "arrival"} purpose
 * @property {string} game with the round, what is to be joined
 * @property {string} round
 *
 * @typedef {object} NameDoubt
 * @property {string} words
 * @property {{label: string, name: string}[]} answers one with no name drops what was typed
 */

export {};
