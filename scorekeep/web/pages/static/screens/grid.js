// The parts of an entry that takes a set in one tap: the sets so far, and the grid of keys.

import { button, element } from "../elements.js";
import { END_OF_MELD, turnedTo, withKeyDeleted } from "../pad.js";
import {
  laidIn,
  setsOf,
  withNamed,
  withoutSet,
  withSize,
  withTapUndone,
  withWild,
} from "../sets.js";
import { cardKeys, colourOf, tappedCards } from "./keys.js";

/** @import {Grid, GridRow, Pad} from "../types/pad.js" */
/** @import {Game} from "../types/round.js" */
/** @import {Editor} from "./keys.js" */
/** @typedef {{game: Game, grid: Grid, pad: Pad, editing: Editor}} Tapping */

/** @param {Tapping} tapping */
export function tappedSets({ game, grid, pad, editing }) {
  const isInHand = pad.side === "hand";
  const sets = setsOf(grid, pad).map((set, at, all) => {
    const takeOut = editing((now) => turnedTo(withoutSet(grid, now, at), "melds"));
    return button(faces(game, set), takeOut, {
      class: at === all.length - 1 && !isInHand ? "set active" : "set",
      "aria-label": `Take out ${set.map((key) => labelOf(game, key)).join(" ")}`,
    });
  });
  const laid = element("div", { class: "sets", role: "group", "aria-label": "Laid" }, ...sets);
  if (isInHand) return [laid, tappedCards(game, pad, editing, "hand", "In hand")];
  if (pad.hand.length > 0) {
    const toTheHand = editing((now) => turnedTo(now, "hand"));
    laid.append(button(["In hand: ", ...faces(game, pad.hand)], toTheHand, { class: "held" }));
  }
  return [laid];
}

/**
 * @param {Game} game
 * @param {Grid} grid
 */
export function howToTapSets(game, grid) {
  const named = grid.rows.flatMap((row) => row.named).map((key) => labelOf(game, key));
  const ifNamed = named.length > 0 ? `, and ${named.join(" or ")} if one of them is that card` : "";
  return `Tap each set: 4×K is four kings. Then +wild for each wild card on top${ifNamed}. Hand is for cards still held.`;
}

/** @param {Pad} pad */
export function cardCount({ melds, hand }) {
  const laid = melds.filter((key) => key !== END_OF_MELD).length;
  const words = `${laid} ${laid === 1 ? "card" : "cards"} laid`;
  return hand.length > 0 ? `${words}, ${hand.length} in hand` : words;
}

/**
 * The hand is a few odd cards, so it has a key a card. The last row's keys keep their places.
 * @param {Tapping} tapping
 * @param {HTMLElement} points
 * @param {HTMLElement} done
 */
export function gridKeys(tapping, points, done) {
  const { game, grid, pad, editing } = tapping;
  const isInHand = pad.side === "hand";
  const turn = editing((now) => turnedTo(now, isInHand ? "melds" : "hand"));
  const hand = button("Hand", turn, { "aria-pressed": String(isInHand) });
  const lastRow = (/** @type {HTMLElement[]} */ ...first) =>
    element("div", { class: "last-row" }, ...first, points, hand, done);
  if (isInHand) {
    const remove = button("Delete", editing(withKeyDeleted), { disabled: pad.hand.length === 0 });
    return [cardKeys(game, editing), lastRow(button("Sets", turn), remove)];
  }
  const rows = grid.rows.map((row) => rowOfKeys(tapping, row));
  const undo = button("Undo tap", editing(withTapUndone), { disabled: !pad.earlier?.length });
  return [element("div", { class: "grid" }, ...rows), lastRow(namedKeys(tapping), undo)];
}

/**
 * @param {Tapping} tapping
 * @param {GridRow} row
 */
function rowOfKeys({ game, grid, pad, editing }, row) {
  const { own, wilds } = laidIn(grid, setsOf(grid, pad), row);
  const rank = labelOf(game, row.plain);
  const sizes = row.sets.map(({ size, name }) => {
    const isLaid = own.length === size;
    const press = editing((now) => withSize(grid, now, row, size));
    const label = [element("small", {}, `${size}×`), rank];
    return button(label, press, { "aria-label": name, "aria-pressed": String(isLaid) });
  });
  const addWild = editing((now) => withWild(grid, now, row));
  const wild = button(wilds.length > 0 ? `+${wilds.length} wild` : "+wild", addWild, {
    class: wilds.length > 0 ? "wild lit" : "wild",
    "aria-label": row.wildKey,
    disabled: own.length === 0,
  });
  const columns = Math.max(...grid.rows.map((each) => each.sets.length));
  const blanks = Array.from({ length: columns - sizes.length }, () => element("span", {}));
  const last = row.wildKey ? wild : element("span", {});
  return element(
    "div",
    { class: rank.length > 1 ? "rank long" : "rank" },
    ...blanks,
    ...sizes,
    last,
  );
}

/** @param {Tapping} tapping */
function namedKeys({ game, grid, pad, editing }) {
  const keys = game.keys.flatMap(([key, label]) => {
    const row = grid.rows.find((each) => each.named.includes(key));
    if (!row) return [];
    const count = pad.melds.filter((each) => each === key).length;
    const press = editing((now) => withNamed(grid, now, row, key));
    return button([count > 1 && element("small", {}, `${count}×`), label], press, {
      class: count > 0 ? "face lit" : `face${colourOf(label)}`,
      "aria-label": label,
    });
  });
  return element("div", { class: "named" }, ...keys);
}

/**
 * @param {Game} game
 * @param {string[]} cards
 */
function faces(game, cards) {
  return cards.flatMap((key) => {
    const label = labelOf(game, key);
    return [element("span", { class: colourOf(label) }, label), " "];
  });
}

/**
 * @param {Game} game
 * @param {string} key
 */
function labelOf(game, key) {
  return game.keys.find(([each]) => each === key)?.[1] ?? key;
}
