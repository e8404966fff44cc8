// Putting requests in the outbox. Each has its own id, and names what was on the screen.

import { hasUnsentTaps, keyOf, openPlace, placeOf, withDraft } from "./drafts.js";
import { tapsOf } from "./pad.js";
import { newId } from "./store.js";

/** @import {Game, Question, Round, Seat} from "./types/round.js" */
/** @import {Draft, Place, Request, State} from "./types/state.js" */
/** @typedef {Omit<Place, "player">} Where */

/** For a request that is about no game. */
export const NOWHERE = { game: "", round: "" };
const MOST_VERSIONS = 20; // far more than can be on their way at once

/**
 * @param {State} state
 * @param {string} action
 * @param {Where} where
 * @param {object} [details]
 * @returns {State}
 */
export function asked(state, action, where, details) {
  const body = { ...details, id: newId(), game: where.game, round: where.round };
  return { ...state, outbox: [...state.outbox, { action, body }] };
}

/**
 * @param {Game} game
 * @param {Round} round
 * @returns {Where}
 */
export function whereIn(game, round = game.round) {
  return { game: game.id, round: round.id };
}

/**
 * The game that is shown, if one is.
 * @param {State} state
 */
export function whereNow({ view }) {
  return view?.game ? whereIn(view.game) : NOWHERE;
}

/**
 * @param {State} state
 * @param {string} action
 */
export function isSending(state, action) {
  return state.outbox.some((request) => request.action === action);
}

/**
 * A newer entry for a seat takes the place of one that is unanswered.
 * @param {State} state
 * @param {Place} place
 * @param {Seat} seat
 * @param {Draft} draft
 * @returns {State}
 */
export function handedIn(state, place, seat, draft) {
  const id = newId();
  const taps = tapsOf(draft.pad);
  const body = { id, ...place, ...taps, replaces: draft.replaces };
  const others = withSaveWithdrawn(state, place).outbox.filter(
    (request) => request.action !== "enter" || keyOf(request.body) !== keyOf(place),
  );
  const replaces = [...draft.replaces, id].slice(-MOST_VERSIONS);
  return {
    ...withDraft(state, place, { ...draft, known: taps, replaces, isDisputed: false }),
    outbox: [...others, { action: "enter", body, whose: seat.name }],
    ownSeat: isFirstOfTheOpenRound(state, place) ? place : state.ownSeat,
    asking: "",
  };
}

/**
 * People enter their own cards first. So the order stays still on a phone that enters everyone's.
 * @param {State} state
 * @param {Place} place
 */
function isFirstOfTheOpenRound({ view, ownSeat }, { game, round }) {
  return round === view?.game?.round.id && (ownSeat?.game !== game || ownSeat.round !== round);
}

/**
 * A save of this round that still waits in the outbox was for cards that are no longer those meant.
 * @param {State} state
 * @param {Where} where
 * @returns {State}
 */
export function withSaveWithdrawn(state, where = openPlace(state) ?? NOWHERE) {
  const outbox = state.outbox.filter((request) => !isSaveOf(request, where));
  return { ...state, outbox, isSaving: false };
}

/**
 * @param {Request} request
 * @param {Where} where
 */
export function isSaveOf({ action, body }, { game, round }) {
  return action === "save" && body.game === game && body.round === round;
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
export function seatsWithUnsentTaps(state, game, round) {
  return round.seats.filter((seat) => hasUnsentTaps(state, placeOf(game, round, seat.id), seat));
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @param {string[]} nothing the seats that are agreed to have laid nothing
 * @returns {State}
 */
export function saved(state, game, round, nothing = []) {
  if (seatsWithUnsentTaps(state, game, round).length > 0) return { ...state, asking: "unsent" };
  const despite = [state.phone, ...state.passedOver];
  const details = { seen: versionsSeen(state, game, round), nothing, despite };
  return asked({ ...state, asking: "", isSaving: true }, "save", whereIn(game, round), details);
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @param {Question} question
 * @param {number} choice
 */
export function answered(state, game, round, { kind, player }, choice) {
  const details = { kind, player, choice, seen: versionsSeen(state, game, round) };
  const next = asked(state, "answer", whereIn(game, round), details);
  return state.isSaving ? saved(next, game, round) : next;
}

/**
 * The version of each entry on this screen. One that is on its way has its request's id.
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @returns {Record<string, string>}
 */
export function versionsSeen(state, game, round) {
  const versionOf = (/** @type {Seat} */ seat) => {
    const key = keyOf(placeOf(game, round, seat.id));
    const onItsWay = state.outbox.filter((request) => keyOf(request.body) === key);
    return onItsWay.at(-1)?.body.id ?? seat.versions[0] ?? "";
  };
  return Object.fromEntries(round.seats.map((seat) => [seat.id, versionOf(seat)]));
}
