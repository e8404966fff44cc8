// Asks the referee what the taps on the keypad come to. It changes nothing, so it skips the outbox.

import { draftAt, openPlace, roundAt, seatAt } from "./drafts.js";
import { pauseAfter } from "./http.js";
import { queryOf } from "./outbox.js";
import { isBlank, tapsOf } from "./pad.js";
import { current, update, watch } from "./store.js";

/** @import {Preview} from "./types/pad.js" */
/** @import {Problem, State, Transport} from "./types/state.js" */

/**
 * The question that the screen needs answered, as JSON, or else "".
 * @param {State} state
 */
export function previewWanted(state) {
  const game = state.view?.game;
  if (game && state.screens.at(-1)?.name === "referee") {
    const { about } = state.dispute;
    const pad = state.dispute[about];
    return isBlank(pad) ? "" : JSON.stringify({ action: about, game: game.id, ...tapsOf(pad) });
  }
  const place = openPlace(state);
  const seat = place && seatAt(state.view, place);
  if (!place || !seat) return "";
  const { pad } = draftAt(state, place, seat);
  if (isBlank(pad)) return "";
  // The answer depends on the others' cards too, so it is asked again when those change.
  const beside = roundAt(state.view, place)?.seats.map((each) => each.summary);
  return JSON.stringify({ action: "preview", ...place, ...tapsOf(pad), beside });
}

/** @param {Transport} transport */
export function keepPreviewFresh(transport) {
  let isAsking = false;
  watch(async () => {
    if (isAsking) return;
    isAsking = true;
    for (let failures = 0; isStale(current()); ) {
      const about = previewWanted(current());
      const { action, ...body } = JSON.parse(about);
      const { value } = await transport.send(action, body, queryOf(current()));
      if (value) update((state) => ({ ...state, understood: { about, preview: read(value) } }));
      else await new Promise((resolve) => setTimeout(resolve, pauseAfter(++failures)));
    }
    isAsking = false;
  });
}

/** @param {State} state */
function isStale(state) {
  const wanted = previewWanted(state);
  return wanted !== "" && wanted !== state.understood?.about;
}

/**
 * @param {Preview | {problems: Problem[]}} reply
 * @returns {Preview}
 */
function read(reply) {
  if (!("problems" in reply)) return reply;
  const faults = reply.problems.map((problem) => problem.message);
  return { lines: [], total: "", faults, remarks: [] };
}
