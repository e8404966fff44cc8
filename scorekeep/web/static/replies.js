// What the referee's replies do to the state.

import {
  hasUnsentTaps,
  isOpen,
  keyOf,
  openPlace,
  placeOf,
  roundAt,
  seatAt,
  withDraft,
  withKeypadOpened,
} from "./drafts.js";
import { closed } from "./navigation.js";
import { turnedTo } from "./pad.js";
import { whereIn, withSaveWithdrawn } from "./requests.js";

/** @import {Place, Problem, Reply, Request, State, View} from "./types.js" */

/**
 * @param {State} state
 * @param {View} view
 * @returns {State}
 */
export function withView(state, view) {
  let next = { ...state, view };
  const old = state.view?.game;
  if (view.notice) return next; // an open keypad is kept for when the game is back
  if (old && !old.verdict && !roundAt(view, whereIn(old))) {
    next = { ...next, asking: "", isSaving: false, said: "" };
  }
  const [leftBehind] = seatsLeftBehind(state, view);
  if (leftBehind) {
    next.said = `The game has moved on, without the cards tapped here for ${leftBehind.name}.`;
  }
  const open = openPlace(next);
  return open && !seatAt(view, open) ? closed(next) : next;
}

/**
 * @param {State} state
 * @param {Request} request
 * @param {Reply} reply
 * @returns {State}
 */
export function withReply(state, request, { view, problems }) {
  const outbox = state.outbox.filter((each) => each.body.id !== request.body.id);
  const next = { ...(view ? withView(state, view) : state), outbox };
  // A newer entry has taken its place, or another tab has had the same reply.
  if (outbox.length === state.outbox.length) return next;
  const [problem] = problems ?? [];
  if (request.action === "enter") {
    const { game, round, player = "" } = request.body;
    const place = { game, round, player };
    return problem ? entryRefused(next, place, request, problem) : entryTaken(next, place);
  }
  if (problem) return refused(next, request, problem);
  return next.asking === "seats" ? { ...next, asking: "" } : next;
}

/**
 * The seats that the new view lacks, and for which taps were left on this phone.
 * @param {State} state
 * @param {View} view
 */
function seatsLeftBehind(state, view) {
  const game = state.view?.game;
  if (!game || game.verdict) return [];
  return game.round.seats.filter((seat) => {
    const place = placeOf(game, game.round, seat.id);
    return !seatAt(view, place) && hasUnsentTaps(state, place, seat);
  });
}

/**
 * @param {State} state
 * @param {Place} place
 */
function entryTaken(state, place) {
  const seat = seatAt(state.view, place);
  if (seat && hasUnsentTaps(state, place, seat)) return state; // more was tapped meanwhile
  return withDraft(isOpen(state, place) ? closed(state) : state, place, null);
}

/**
 * @param {State} state
 * @param {Place} place
 * @param {Request} request
 * @param {Problem} problem
 * @returns {State}
 */
function entryRefused(state, place, request, problem) {
  const draft = state.drafts[keyOf(place)];
  const notEntered = `${request.whose}'s cards were not entered. ${problem.message}`;
  let next = withSaveWithdrawn(state);
  if (!draft) return { ...next, said: notEntered };
  const isDisputed = problem.code === "entered-meanwhile";
  const pad = problem.code === "no-cards" ? turnedTo(draft.pad, "hand") : draft.pad;
  next = withDraft(next, place, { ...draft, pad, known: null, isDisputed });
  if (!openPlace(next)) next = withKeypadOpened(next, place);
  if (!isOpen(next, place)) return { ...next, said: notEntered };
  return { ...next, said: isDisputed ? "" : problem.message };
}

/**
 * @param {State} state
 * @param {Request} request
 * @param {Problem} problem
 * @returns {State}
 */
function refused(state, request, problem) {
  const next = withSaveWithdrawn(state);
  if (problem.code === "player-missing") return { ...next, asking: "waiting" };
  // If another phone was first, what was wanted has happened.
  const wasBeaten = problem.code === "round-gone" && ["save", "rematch"].includes(request.action);
  return wasBeaten ? next : { ...next, said: problem.message };
}
