// A keypad that records nothing, for settling a dispute.

import { button, element } from "../elements.js";
import { BLANK, isBlank, turnedTo, withKeyDeleted } from "../pad.js";
import { bar } from "./frame.js";
import { cardKeys, editingKeys, row, tappedCards, working } from "./keys.js";

/** @import {Dispute, Pad} from "../types/pad.js" */
/** @import {Game} from "../types/round.js" */
/** @import {Change, State} from "../types/state.js" */
/** @import {Editor} from "./keys.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function refereeScreen(state, game) {
  const { about } = state.dispute;
  /** @type {Editor} */
  const editing = (edit) => (now) => ({
    ...now,
    dispute: { ...now.dispute, [about]: edit(now.dispute[about]) },
  });
  const parts = about === "ruling" ? aboutCards : aboutThePile;
  const { tapped, hint, keys } = parts(game, state.dispute[about], editing);
  const topics = row(
    topic("The cards", "ruling", about),
    topic("The pile", "pile", about),
    button(
      "Clear",
      editing(() => BLANK),
    ),
  );
  const ruling = hint ? element("p", {}, hint) : working(state);
  return element(
    "main",
    { id: "keypad", class: "referee", "data-about": "referee" },
    element("header", {}, bar("Referee")),
    element(
      "div",
      { id: "felt" },
      element("div", { id: "tapped" }, ...tapped),
      element("div", { id: "understood", role: "status" }, ruling),
    ),
    element("div", { id: "pad" }, element("div", { "data-keys": "referee" }, ...keys, topics)),
  );
}

/**
 * @param {string} label
 * @param {Dispute["about"]} about
 * @param {Dispute["about"]} shown
 */
function topic(label, about, shown) {
  /** @type {Change} */
  const turn = (now) => ({ ...now, dispute: { ...now.dispute, about }, understood: null });
  return button(label, turn, { "aria-pressed": String(about === shown) });
}

/**
 * @param {Game} game
 * @param {Pad} pad
 * @param {Editor} editing
 */
function aboutCards(game, pad, editing) {
  const hasHand = pad.side === "hand" || pad.hand.length > 0;
  return {
    tapped: [
      tappedCards(game, pad, editing, "melds", "Laid"),
      hasHand && tappedCards(game, pad, editing, "hand", "In hand"),
    ],
    hint: isBlank(pad) ? "Tap any cards. Nothing here is recorded." : "",
    keys: [cardKeys(game, editing), editingKeys(pad, editing)],
  };
}

/**
 * The top discard has the place of the melds.
 * @param {Game} game
 * @param {Pad} pad
 * @param {Editor} editing
 */
function aboutThePile(game, pad, editing) {
  if (game.pileRule) {
    const rule = element("p", { class: "rule" }, game.pileRule);
    return { tapped: [rule], hint: "There is nothing to tap.", keys: [] };
  }
  /** @type {Editor} There is one top discard, so the next taps are the hand. */
  const thenTheHand = (edit) =>
    editing((now) => {
      const edited = edit(now);
      return turnedTo({ ...edited, melds: edited.melds.slice(-1) }, "hand");
    });
  return {
    tapped: [
      tappedCards(game, pad, editing, "melds", "Top discard"),
      tappedCards(game, pad, editing, "hand", "In hand"),
    ],
    hint: isBlank(pad) ? "Tap the top discard, then the player's cards of that rank." : "",
    keys: [
      cardKeys(game, pad.side === "melds" ? thenTheHand : editing),
      row(button("Delete", editing(withKeyDeleted))),
    ],
  };
}
