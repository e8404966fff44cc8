// Tells the other phones whose cards are being tapped here. It is news of the moment, so it skips
// the outbox, and the referee forgets it unless it is said again.

import { entryOnItsWay, hasUnsentTaps, openPlace, seatAt } from "./drafts.js";
import { current, watch } from "./store.js";

/** @import {Game, Round, Seat} from "./types/round.js" */
/** @import {State, Transport} from "./types/state.js" */

const SAY_AGAIN_AFTER = 4000; // milliseconds; tapping.py forgets after 15 seconds
const NOBODY = { game: "", round: "", player: "" };

/**
 * The other phones on which cards are being tapped for this seat.
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @param {Seat} seat
 */
export function phonesTapping(state, game, round, seat) {
  return game.tappers
    .filter((each) => each.round === round.id && each.player === seat.id)
    .map((each) => each.phone)
    .filter((phone) => phone !== state.phone);
}

/** @param {Transport} transport */
export function tellOfTapping(transport) {
  let told = JSON.stringify(NOBODY);
  let isTelling = false;
  const tell = async () => {
    if (isTelling) return;
    isTelling = true;
    do {
      const place = placeBeingTapped(current());
      told = JSON.stringify(place);
      await transport.send("tapping", { ...place, phone: current().phone }, {});
    } while (hasNews());
    isTelling = false;
  };
  const hasNews = () => told !== JSON.stringify(placeBeingTapped(current()));
  watch(() => hasNews() && tell());
  setInterval(() => {
    if (!document.hidden && placeBeingTapped(current()) !== NOBODY) tell();
  }, SAY_AGAIN_AFTER);
}

/** @param {State} state */
function placeBeingTapped(state) {
  const place = openPlace(state);
  const seat = place && seatAt(state.view, place);
  if (!place || !seat || state.device) return NOBODY; // the pocket edition has no other phones
  return hasUnsentTaps(state, place, seat) || entryOnItsWay(state, place) ? place : NOBODY;
}
