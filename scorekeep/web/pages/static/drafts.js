// The entries that are being tapped on this phone. Each belongs to one seat in one round.

import { opened } from "./navigation.js";
import { isBlank, padWith, tapsOf } from "./pad.js";

/** @import {Game, Round, Seat} from "./types/round.js" */
/** @import {Draft, Place, State, View} from "./types/state.js" */

const MOST_DRAFTS = 40;

/**
 * @param {Game} game
 * @param {Round} round
 * @param {string} player
 * @returns {Place}
 */
export function placeOf(game, round, player) {
  return { game: game.id, round: round.id, player };
}

/** @param {{game: string, round: Place["round"], player?: string}} place */
export function keyOf({ game, round, player }) {
  return `${game} ${round} ${player}`;
}

/**
 * @param {string} key
 * @returns {Place}
 */
export function placeFrom(key) {
  const [game, round, ...name] = key.split(" ");
  return { game, round, player: name.join(" ") };
}

/**
 * The round at a place, if the view has it and it takes entries.
 * @param {View | null} view
 * @param {Omit<Place, "player">} place
 */
export function roundAt(view, place) {
  const game = view?.game;
  if (game?.id !== place.game) return undefined;
  if (game.round.id === place.round && !game.verdict) return game.round;
  const saved = view?.saved?.round;
  return saved?.id === place.round ? saved : undefined;
}

/**
 * @param {View | null} view
 * @param {Place} place
 */
export function seatAt(view, place) {
  return roundAt(view, place)?.seats.find((seat) => seat.id === place.player);
}

/**
 * The place whose keypad is on the screen.
 * @param {State} state
 */
export function openPlace(state) {
  const screen = state.screens.at(-1);
  return screen?.name === "keypad" ? screen.place : undefined;
}

/**
 * @param {State} state
 * @param {Place} place
 */
export function isOpen(state, place) {
  const open = openPlace(state);
  return open !== undefined && keyOf(open) === keyOf(place);
}

/**
 * The entry for this place that the referee has not answered yet.
 * @param {State} state
 * @param {Place} place
 */
export function entryOnItsWay(state, place) {
  return state.outbox.find(
    ({ action, body }) => action === "enter" && keyOf(body) === keyOf(place),
  );
}

/**
 * What was tapped here for a seat, or else the seat's entry as it stands.
 * @param {State} state
 * @param {Place} place
 * @param {Seat} seat
 */
export function draftAt(state, place, seat) {
  return state.drafts[keyOf(place)] ?? draftOf(seat);
}

/**
 * Whether there are taps here that the referee neither has nor is being sent.
 * @param {State} state
 * @param {Place} place
 * @param {Seat} seat
 */
export function hasUnsentTaps(state, place, seat) {
  const { pad, known } = draftAt(state, place, seat);
  const onlyLooked = pad.side === "points" && isBlank(pad) && !(known && "points" in known);
  const own = tapsOf(onlyLooked ? { ...pad, side: "melds" } : pad);
  const matches = (/** @type {unknown} */ taps) => JSON.stringify(taps) === JSON.stringify(own);
  if (matches(known)) return false;
  return entryOnItsWay(state, place) !== undefined || !matches(draftOf(seat).known);
}

/**
 * @param {State} state
 * @param {Place} place
 * @param {Draft | null} draft null drops it
 * @returns {State}
 */
export function withDraft(state, place, draft) {
  const others = Object.entries(state.drafts).filter(([key]) => key !== keyOf(place));
  const drafts = Object.fromEntries(others.slice(-MOST_DRAFTS));
  if (draft) drafts[keyOf(place)] = captioned(state.view, place, draft);
  return { ...state, drafts };
}

/**
 * Notes in each draft what the view says of its seat, since a later view may not have that seat.
 * @param {State} state
 * @returns {State}
 */
export function withDraftsUpToDate(state) {
  const pairs = Object.entries(state.drafts).map(([key, draft]) => {
    const place = placeFrom(key);
    const seat = seatAt(state.view, place);
    const isIn = seat && !hasUnsentTaps(state, place, seat);
    const known = isIn ? tapsOf(draft.pad) : draft.known;
    return [key, captioned(state.view, place, { ...draft, known })];
  });
  const drafts = Object.fromEntries(pairs);
  return JSON.stringify(drafts) === JSON.stringify(state.drafts) ? state : { ...state, drafts };
}

/**
 * @param {View | null} view
 * @param {Place} place
 * @param {Draft} draft
 * @returns {Draft}
 */
function captioned(view, place, draft) {
  const round = roundAt(view, place);
  const seat = seatAt(view, place);
  return round && seat ? { ...draft, caption: { name: seat.name, number: round.number } } : draft;
}

/**
 * @param {State} state
 * @param {Place} place
 * @returns {State}
 */
export function withKeypadOpened(state, place) {
  const seat = seatAt(state.view, place);
  if (!seat) return state;
  let draft = draftAt(state, place, seat);
  if (!entryOnItsWay(state, place)) {
    // Taps that were left here must not pass for an entry that came in since.
    const isOvertaken =
      seat.versions.length > 0 && !seat.versions.some((each) => draft.replaces.includes(each));
    draft = hasUnsentTaps(state, place, seat)
      ? { ...draft, isDisputed: isOvertaken }
      : draftOf(seat);
  }
  return opened(withDraft(state, place, draft), { name: "keypad", place });
}

/**
 * @param {Seat} seat
 * @returns {Draft}
 */
function draftOf(seat) {
  const pad = padWith(seat.taps);
  return { pad, known: tapsOf(pad), replaces: seat.versions, isDisputed: false };
}
