// One player's entry.

import { draftAt, entryOnItsWay, hasUnsentTaps, keyOf, withDraft } from "../drafts.js";
import { button, element, personInBrief, question } from "../elements.js";
import { closed } from "../navigation.js";
import { isBlank, tapsOf, turnedTo } from "../pad.js";
import { handedIn, withSaveWithdrawn } from "../requests.js";
import { bar } from "./frame.js";
import { cardCount, gridKeys, howToTapSets, tappedSets } from "./grid.js";
import { cardKeys, digitKeys, editingKeys, row, tappedCards, working } from "./keys.js";

/** @import {Pad} from "../types/pad.js" */
/** @import {Game, Seat} from "../types/round.js" */
/** @import {Change, Draft, Place, State} from "../types/state.js" */
/** @import {Editor} from "./keys.js" */
/** @typedef {{game: Game, place: Place, seat: Seat, draft: Draft, editing: Editor}} Entry */

const WHAT_TO_TAP = {
  melds: "Tap the cards that were laid.",
  hand: "Tap the cards left in the hand.",
  points: "Give the score instead of the cards. A sum will do, such as 90 − 125.",
};

/**
 * @param {State} state
 * @param {Game} game
 * @param {Place} place
 * @param {Seat} seat
 */
export function keypadScreen(state, game, place, seat) {
  /** @type {Editor} */
  const editing = (edit) => (now) => {
    const draft = draftAt(now, place, seat);
    const pad = edit(draft.pad);
    const isSame = JSON.stringify(tapsOf(pad)) === JSON.stringify(tapsOf(draft.pad));
    return withDraft(isSame ? now : withSaveWithdrawn(now), place, { ...draft, pad });
  };
  const entry = { game, place, seat, draft: draftAt(state, place, seat), editing };
  const { pad } = entry.draft;
  const hasGrid = game.grid && pad.side === "melds";
  const count = game.grid && pad.side !== "points" && !isBlank(pad) && cardCount(pad);
  return element(
    "main",
    { id: "keypad", class: hasGrid ? "with-grid" : undefined, "data-about": keyOf(place) },
    element("header", {}, bar(savedRoundAt(state, place), personInBrief(game, seat.name))),
    element(
      "div",
      { id: "felt" },
      element("div", { id: "tapped" }, ...tapped(entry)),
      element(
        "div",
        { id: "understood", role: "status" },
        count && element("p", { class: "count" }, count),
        verdict(state, entry),
      ),
    ),
    element("div", { id: "pad" }, questionOrKeys(state, entry)),
  );
}

/**
 * A correction says which round it is for, so that it is not taken for the open one.
 * @param {State} state
 * @param {Place} place
 */
function savedRoundAt({ view }, place) {
  const round = view?.saved?.round;
  return round?.id === place.round && `Round ${round.number}: `;
}

/** @param {Entry} entry */
function tapped({ game, draft: { pad }, editing }) {
  if (pad.side === "points") {
    const sum = pad.typed.replace(/(\d)([-+])/g, "$1 $2 ").replaceAll("-", "−");
    return [element("p", { class: "figure" }, sum)];
  }
  if (game.grid) return tappedSets({ game, grid: game.grid, pad, editing });
  const hasHand = pad.side === "hand" || pad.hand.length > 0;
  return [
    tappedCards(game, pad, editing, "melds", "Laid"),
    hasHand && tappedCards(game, pad, editing, "hand", "In hand"),
  ];
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function verdict(state, { game, place, seat, draft }) {
  if (entryOnItsWay(state, place) && !hasUnsentTaps(state, place, seat)) {
    return element("p", {}, "Handing it in…");
  }
  if (!isBlank(draft.pad)) return working(state);
  const { side } = draft.pad;
  return element(
    "p",
    {},
    game.grid && side === "melds" ? howToTapSets(game, game.grid) : WHAT_TO_TAP[side],
  );
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function questionOrKeys(state, entry) {
  if (entry.draft.isDisputed && entry.seat.versions.length > 0) return whichEntry(entry);
  if (state.asking === "wipe") {
    return question(
      "Wipe the cards that were tapped?",
      button("Yes, they laid nothing", layNothing(entry)),
      button("No, wait", (now) => ({ ...now, asking: "" })),
    );
  }
  return element("div", { "data-keys": keyOf(entry.place) }, ...keys(entry));
}

/** @param {Entry} entry */
function whichEntry({ place, seat, draft }) {
  const mine = { ...draft, replaces: [...draft.replaces, ...seat.versions] };
  const about = { "data-means": seat.versions[0] };
  return question(
    "",
    element(
      "p",
      { role: "alert" },
      "Another phone has entered this: ",
      element("b", {}, seat.summary),
    ),
    button("Keep that entry", (now) => closed(withDraft(now, place, null)), about),
    button("Use mine", (now) => handedIn(now, place, seat, mine), about),
  );
}

/** @param {Entry} entry */
function keys(entry) {
  const { game, place, seat, draft, editing } = entry;
  const turnTo = (/** @type {Pad["side"]} */ side) => editing((pad) => turnedTo(pad, side));

  /** @type {Change} */
  const handIn = (now) =>
    draft.pad.side === "points" && isBlank(draft.pad)
      ? { ...now, said: "Tap the points first." }
      : handedIn(now, place, seat, draft);
  const done = button("Done", handIn, { class: "main" });
  if (draft.pad.side === "points") {
    return [digitKeys(editing), row(button("Cards", turnTo("melds")), done)];
  }

  const points = button("Points", turnTo("points"));
  if (game.grid) return gridKeys({ game, grid: game.grid, pad: draft.pad, editing }, points, done);

  /** @type {Change} */
  const nothing = isBlank(draft.pad) ? layNothing(entry) : (now) => ({ ...now, asking: "wipe" });
  return [
    cardKeys(game, editing),
    editingKeys(draft.pad, editing),
    row(button("Nothing", nothing), points, done),
  ];
}

/**
 * @param {Entry} entry
 * @returns {Change}
 */
function layNothing({ place, seat, draft }) {
  const pad = turnedTo({ ...draft.pad, melds: [], hand: [] }, "melds");
  return (now) => handedIn(now, place, seat, { ...draft, pad });
}
