// Cards that were tapped on this phone, and whose round went on without them. They are kept, and
// shown, until someone says that they have seen them.

import { entryOnItsWay, placeFrom, roundAt, seatAt, withDraft } from "../drafts.js";
import { button, element, prose } from "../elements.js";
import { END_OF_MELD, isBlank, tapsOf } from "../pad.js";

/** @import {Pad} from "../types/pad.js" */
/** @import {Draft, Place, State, View} from "../types/state.js" */

/** @param {State} state */
export function cardsLeftBehind(state) {
  const { view } = state;
  if (!view) return [];
  return Object.entries(state.drafts).map(([key, draft]) => {
    const place = placeFrom(key);
    const isKnown = JSON.stringify(tapsOf(draft.pad)) === JSON.stringify(draft.known);
    if (isKnown || isBlank(draft.pad) || seatAt(view, place) || entryOnItsWay(state, place)) {
      return null;
    }
    const words = whatBecameOf(view, place, draft);
    const seen = button("OK", (now) => withDraft(now, place, null), { "data-means": key });
    const attributes = { class: "remark fault left-behind" };
    return words && element("div", attributes, element("p", {}, ...prose(words)), seen);
  });
}

/**
 * It is "" while the cards may still be handed in.
 * @param {View} view
 * @param {Place} place
 * @param {Draft} draft
 */
function whatBecameOf(view, place, { pad, caption }) {
  const { game, saved } = view;
  if (!game) return "";
  const [roundId, digest] = place.round.split("-");
  const { name, number } = caption ?? { name: place.player, number: roundId };
  const cards = `the cards tapped here for ${name}: ${inWords(pad, new Map(game.keys))}.`;
  if (game.id !== place.game) {
    if (view.organiser) return ""; // who goes from table to table
    return `Another game is open. Round ${number} of the earlier one does not have ${cards}`;
  }
  if (roundAt(view, place)) return `${name} is not in round ${number}, so it goes without ${cards}`;
  const toScores = "To correct the round, open it under Scores.";
  if (digest) {
    if (saved?.id !== roundId) return "";
    if (!saved.round) return `Round ${number} was removed, without ${cards}`;
    return `Round ${number} was changed without ${cards} ${toScores}`;
  }
  if (Number(roundId) < Number(game.round.id)) {
    return `Round ${number} was saved without ${cards} ${toScores}`;
  }
  return game.verdict ? `The game ended without round ${number}, and without ${cards}` : "";
}

/**
 * @param {Pad} pad
 * @param {Map<string, string>} labels
 */
function inWords(pad, labels) {
  const taps = tapsOf(pad);
  if ("points" in taps) return `${taps.points} points`;
  const cards = (/** @type {string[]} */ keys) =>
    keys
      .map((key) => labels.get(key) ?? key)
      .join(" ")
      .replaceAll(` ${END_OF_MELD}`, ",")
      .replace(/,$/, "");
  const hand = taps.hand.length > 0 ? `${cards(taps.hand)} in hand` : "";
  return [cards(taps.melds), hand].filter(Boolean).join(", and ");
}
