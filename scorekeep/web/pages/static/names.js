// A typed name is put to the referee, which may ask who is meant. Only then is it used.

import { asked } from "./requests.js";

/** @import {NameDoubt, TypedName} from "./types/games.js" */
/** @import {Request, State} from "./types/state.js" */

/**
 * It waits in the outbox, so that names keep their order and outlast a lost connection.
 * @param {State} state
 * @param {TypedName} typed
 * @param {string[]} seated those who are here already, and so cannot be meant
 */
export function nameChecked(state, typed, seated) {
  return asked(state, "name", typed, { ...typed, seated });
}

/**
 * @param {State} state
 * @param {Request} request
 * @param {NameDoubt | undefined} doubt
 * @returns {State}
 */
export function withWordOnName(state, { body }, doubt) {
  const { name, purpose, game, round } = body;
  const typed = /** @type {TypedName} */ ({ name, purpose, game, round });
  if (!doubt) return nameSettled(state, typed, typed.name);
  const doubts = [...otherDoubts(state, typed), { ...typed, ...doubt }];
  return { ...state, setup: { ...state.setup, doubts } };
}

/**
 * @param {State} state
 * @param {TypedName["purpose"]} purpose
 */
export function doubtsFor(state, purpose) {
  return state.setup.doubts.filter((doubt) => doubt.purpose === purpose);
}

/**
 * @param {State} state
 * @param {TypedName} typed
 * @param {string} name who is meant, or "" for nobody
 * @returns {State}
 */
export function nameSettled(state, typed, name) {
  const next = { ...state, setup: { ...state.setup, doubts: otherDoubts(state, typed) } };
  if (typed.purpose === "new") {
    const players = next.setup.players.map((each) => (each === typed.name ? name : each));
    const dealer = next.setup.dealer === typed.name ? name : next.setup.dealer;
    const seated = [...new Set(players.filter(Boolean))];
    return { ...next, setup: { ...next.setup, players: seated, dealer } };
  }
  const me = typed.purpose === "lobby" ? name : next.me;
  if (!name) return { ...next, me };
  // It takes the question's place, ahead of whatever was tapped since.
  const action = typed.purpose === "arrival" ? "arrive" : "join";
  const { outbox } = asked({ ...next, outbox: [] }, action, typed, { name });
  return { ...next, me, outbox: [...outbox, ...next.outbox] };
}

/**
 * @param {State} state
 * @param {TypedName} typed
 */
function otherDoubts(state, { name, purpose }) {
  return state.setup.doubts.filter((doubt) => doubt.name !== name || doubt.purpose !== purpose);
}
