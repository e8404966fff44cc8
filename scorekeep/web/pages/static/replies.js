// What the referee's replies do to the state.

import {
  hasUnsentTaps,
  isOpen,
  keyOf,
  openPlace,
  roundAt,
  seatAt,
  withDraft,
  withDraftsUpToDate,
  withKeypadOpened,
} from "./drafts.js";
import { withWordOnName } from "./names.js";
import { atTheRound, closed, openTable } from "./navigation.js";
import { turnedTo } from "./pad.js";
import { whereIn, withSaveWithdrawn } from "./requests.js";
import { NOTHING_BEGUN } from "./store.js";

/** @import {Place, Problem, Reply, Request, State, View} from "./types/state.js" */

/**
 * @param {State} state
 * @param {View} view
 * @returns {State}
 */
export function withView(state, view) {
  /** @type {State} */
  let next = withDraftsUpToDate({ ...state, view });
  if (view.player && view.askedFor === state.me) next.me = view.player; // it follows a renaming
  const old = state.view?.game;
  if (view.organiser && old?.id !== view.game?.id) {
    // The organiser goes from table to table. One that was asked for may have been taken back.
    const isGone = view.organiser.asked === openTable(state) && !view.game && !view.notice;
    return isGone && state.screens.length > 0 ? { ...next, screens: [] } : next;
  }
  if (view.notice) return next; // an open keypad is kept for when the game is back
  if (old && !old.verdict && !roundAt(view, whereIn(old))) {
    // What is being asked or typed about a saved round does not hang on the open one.
    const isElsewhere = state.screens.some((screen) => screen.name === "saved");
    if (!isElsewhere) next = { ...next, asking: "", isSaving: false, said: "" };
  }
  if (state.view && !state.view.lobby && old?.id !== view.game?.id && !isBackAgain(state, view)) {
    // Bringing games, or undoing that, may change the open game. Games says what came of it.
    const isBringing = state.device !== null && state.screens.at(-1)?.name === "games";
    next = { ...next, ...NOTHING_BEGUN, screens: isBringing ? state.screens : [], asking: "" };
  }
  while (isTopScreenGone(next)) next = closed(next);
  return next;
}

/**
 * Whether the game that could not be read for a while is the one whose keypad is open.
 * @param {State} state
 * @param {View} view
 */
function isBackAgain(state, view) {
  return view.game !== undefined && openPlace(state)?.game === view.game.id;
}

/** @param {State} state */
function isTopScreenGone({ screens, view }) {
  const screen = screens.at(-1);
  if (screen?.name === "keypad") return !seatAt(view, screen.place);
  return screen?.name === "saved" && view?.saved?.id === screen.round && !view.saved.round;
}

/**
 * @param {State} state
 * @param {Request} request
 * @param {Reply} reply
 * @returns {State}
 */
export function withReply(state, request, { view, problems, proposal, doubt, report, said }) {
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
  if (request.action === "name") return withWordOnName(next, request, doubt);
  if (said) return { ...(next.screens.at(-1)?.name === "rename" ? closed(next) : next), said };
  if (report) return { ...next, report };
  if (proposal) return { ...next, setup: { ...next.setup, proposal } };
  if (request.action === "save" && roundAt(next.view, request.body)?.faults.length) {
    return roundShown(next)?.id === request.body.round ? { ...next, asking: "fault" } : next;
  }
  if (leadsToTheRound(next, request)) return atTheRound(next);
  return ["save", "answer"].includes(request.action) ? next : { ...next, asking: "" };
}

/**
 * The round whose entries and Save round are on the screen.
 * @param {State} state
 */
function roundShown({ screens, view }) {
  const name = screens.at(-1)?.name;
  if (name === "saved") return view?.saved?.round;
  return name === undefined || name === "table" ? view?.game?.round : undefined;
}

/**
 * Once a game is ended or opened, or a correction saved, the first screen says what came of it.
 * @param {State} state
 * @param {Request} request
 */
function leadsToTheRound({ screens, view }, { action }) {
  const isCorrected = screens.at(-1)?.name === "saved" && view?.saved?.hasChanges === false;
  return ["end", "resume"].includes(action) || (action === "save" && isCorrected);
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
  let next = withSaveWithdrawn(state, place);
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
  const next = withSaveWithdrawn(state, request.body);
  if (problem.code === "still-entering") {
    const isShown = roundShown(next)?.id === request.body.round;
    const notSaved = `The round was not saved. ${problem.message}`;
    return isShown ? { ...next, asking: "entering" } : { ...next, said: notSaved };
  }
  if (problem.code === "ask-first") return { ...next, held: { request, words: problem.message } };
  if (problem.code === "player-missing" && request.action !== "totals")
    return { ...next, asking: "waiting" };
  // If another phone was first, what was wanted has happened.
  const wasBeaten = problem.code === "round-gone" && ["save", "rematch"].includes(request.action);
  return wasBeaten ? next : { ...next, said: problem.message };
}
