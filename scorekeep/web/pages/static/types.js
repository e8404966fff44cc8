// The values that the entry page's modules pass around. The *_view.py modules make the views.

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
 * @property {NewGame} [newGame]
 * @property {{html: string}} [league]
 */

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
 * @typedef {object} Games
 * @property {{key: string, title: string, state: string, isOver: boolean}[]} others that can be opened
 * @property {Files} [files] only in the pocket edition
 * @property {Debts} debts
 * @property {Disagreement[]} disagreements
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
 * @property {{id: string, words: string}[]} paid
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

/**
 * The Referee screen has a keypad for each of its two questions.
 * @typedef {{about: "ruling" | "pile", ruling: Pad, pile: Pad}} Dispute
 */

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
 * @property {string} handCounts why laying nothing is no whole entry, if it is not
 * @property {string} pileRule what may always be taken from the pile, if anything
 * @property {Round} round
 * @property {string[]} notices
 * @property {{label: string, token: string, payment?: string} | null} undo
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
 *
 * @typedef {"melds" | "hand"} Side
 * @typedef {{melds: string[], hand: string[]} | {points: string}} Taps
 */

/**
 * One player's entry, as far as it has been tapped on this phone.
 * @typedef {object} Draft
 * @property {Pad} pad
 * @property {Taps | null} known the taps that the referee has, or is being sent
 * @property {string[]} replaces the versions that this phone saw or sent, and so may replace
 * @property {boolean} isDisputed another phone's entry is in, and one of them has to be chosen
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
 *   | {name: "table", key: string}
 *   | {name: "scores" | "referee" | "rules" | "games" | "new" | "league" | "rename" | "totals"}} Screen
 */

/**
 * What a phone keeps from one visit to the next. Its tabs share it.
 * @typedef {object} Kept
 * @property {Record<string, Draft>} drafts by their places, oldest first
 * @property {Request[]} outbox
 * @property {string} me whose phone this is, on a club night
 * @property {Place | null} ownSeat the first that was entered here, in the latest such round
 */

/**
 * What belongs to one tab.
 * @typedef {object} Showing
 * @property {View | null} view
 * @property {Screen[]} screens those opened over the round, which Back closes one by one
 * @property {"" | "waiting" | "unsent" | "wipe" | "seats" | "end" | "swap" | "adjust" | "note"} asking
 *   a question that is asked only here
 * @property {{request: Request, words: string} | null} held what the referee asks about first
 * @property {Setup} setup
 * @property {Dispute} dispute
 * @property {Device | null} device only in the pocket edition, as are the next three
 * @property {Errand | null} errand
 * @property {HeldErrand | null} heldErrand
 * @property {string[]} report what came of the last errand
 * @property {boolean} isSaving Save round was pressed, and waits only for answers
 * @property {string} said
 * @property {Link} link
 * @property {{about: string, preview: Preview} | null} understood
 *
 * @typedef {Kept & Showing} State
 * @typedef {(state: State) => State} Change
 * @typedef {"up" | "lost" | "gone"} Link
 */

/**
 * @typedef {object} Device
 * @property {"fetching" | "ready" | "refused"} offline whether it can open with no network
 * @property {number} percent of its files that are fetched
 * @property {boolean} isStarting
 * @property {boolean} isInstalled on the home screen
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
