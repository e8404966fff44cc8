// The page's one state value, and the requests and replies that change it.

/** @import {Lobby, Organiser, Proposal} from "./club.js" */
/** @import {Device, Errand, HeldErrand} from "./device.js" */
/** @import {Games, Listing, NameDoubt, NewGame, Renaming, Setup} from "./games.js" */
/** @import {Dispute, Pad, Preview, Taps} from "./pad.js" */
/** @import {Game, Saved, Scores} from "./round.js" */

/**
 * What the referee says to show. It has one of `notice`, `lobby` and `game`, and whatever the
 * phone's query asked for.
 * @typedef {object} View
 * @property {string} [notice] why there is no game
 * @property {Lobby} [lobby]
 * @property {Game} [game]
 * @property {string} [player] whose phone this is, on a club night
 * @property {string} [askedFor] the name that the phone gave, which may be an old one of theirs
 * @property {Organiser} [organiser] it has a `game` too while one of its tables is open
 * @property {boolean} [mayChooseGame] missing at a club table, which has no Games screen
 * @property {Scores} [scores]
 * @property {Saved} [saved]
 * @property {{html: string}} [rules]
 * @property {Games} [games]
 * @property {Listing} [list]
 * @property {Renaming} [renaming]
 * @property {NewGame} [newGame]
 * @property {{html: string}} [league]
 */

/**
 * One player's entry, as far as it has been tapped on this phone.
 * @typedef {object} Draft
 * @property {Pad} pad
 * @property {Taps | null} known the taps that the referee has, or is being sent
 * @property {string[]} replaces the versions that this phone saw or sent, and so may replace
 * @property {boolean} isDisputed another phone's entry is in, and one of them has to be chosen
 * @property {{name: string, number: number}} [caption] whose it is, and the round's number, for
 *   when the view no longer has them
 */

/**
 * A seat in one round of one game.
 * @typedef {{game: string, round: string, player: string}} Place
 */

/**
 * @typedef {object} Request
 * @property {string} action
 * @property {{id: string, game: string, round: string, player?: string} & Record<string, unknown>} body
 * @property {string} [whose] the name on an entry, for saying that it came too late
 *
 * @typedef {{code: string, message: string}} Problem
 *
 * @typedef {object} Reply
 * @property {View} [view]
 * @property {Problem[]} [problems]
 * @property {Proposal} [proposal]
 * @property {NameDoubt} [doubt]
 * @property {string[]} [report]
 * @property {string | null} [said]
 */

/**
 * @typedef {{name: "keypad", place: Place}
 *   | {name: "saved", round: string}
 *   | {name: "list", list: "unfinished" | "finished" | "payments", page: number}
 *   | {name: "table", key: string}
 *   | {name: "scores" | "referee" | "rules" | "games" | "new" | "league" | "rename" | "totals"}} Screen
 */

/**
 * What a phone keeps from one visit to the next. Its tabs share it.
 * @typedef {object} Kept
 * @property {Record<string, Draft>} drafts by their places, oldest first
 * @property {Request[]} outbox
 * @property {string} phone a random name, by which it tells its own tapping from another's
 * @property {string} me whose phone this is, on a club night
 * @property {Place | null} ownSeat the first that was entered here, in the latest such round
 */

/**
 * What belongs to one tab.
 * @typedef {object} Showing
 * @property {View | null} view
 * @property {Screen[]} screens those opened over the round, which Back closes one by one
 * @property {"" | "waiting" | "entering" | "fault" | "unsent" | "wipe" | "seats" | "end" | "swap" | "adjust" | "note" | `part ${string}`} asking
 *   a question that is asked only here
 * @property {{request: Request, words: string} | null} held what the referee asks about first
 * @property {Setup} setup
 * @property {Dispute} dispute
 * @property {Device | null} device only in the pocket edition, as are the next three
 * @property {Errand | null} errand
 * @property {HeldErrand | null} heldErrand
 * @property {string[]} report what came of the last errand
 * @property {boolean} isSaving Save round was pressed, and waits only for answers
 * @property {string[]} passedOver the phones that this save is not to wait for
 * @property {string} said
 * @property {Link} link
 * @property {{about: string, preview: Preview} | null} understood
 *
 * @typedef {Kept & Showing} State
 * @typedef {(state: State) => State} Change
 * @typedef {"up" | "lost" | "gone"} Link
 */

/**
 * How requests reach the referee. Each method gives a value only while the link is up.
 * @typedef {object} Transport
 * @property {(action: string, body: object, query: Query) => Promise<Carried>} send
 * @property {(query: Query, since: string, signal: AbortSignal) => Promise<Carried>} changes
 *   waits until the view is not the one with that tag; after a long wait it gives no value
 *
 * @typedef {Record<string, string>} Query what the phone wants to be shown
 * @typedef {{link: Link, value?: any, tag?: string}} Carried
 */

export {};
