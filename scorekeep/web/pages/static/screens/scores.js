// The score sheet. Each round opens, to be read or corrected.

import { button, element, personInBrief } from "../elements.js";
import { opened } from "../navigation.js";
import { awaited, page, remarks, undoButton } from "./frame.js";

/** @import {Child} from "../elements.js" */
/** @import {Game, Scores} from "../types/round.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Game} game
 * @param {Scores | undefined} scores until the referee has answered, there are none
 */
export function scoresScreen(state, game, scores) {
  if (!scores) return page(state, "Scores", awaited(state));
  const hint = scores.rounds.length > 0 ? "Tap a round to see or correct it." : "No round yet.";
  return page(
    state,
    "Scores",
    element("div", { class: "scroll" }, sheet(game, scores)),
    element("p", { class: "quiet" }, scores.signs),
    element("p", { class: "quiet" }, hint),
    remarks(game),
    undoButton(state, game),
  );
}

/**
 * @param {Game} game
 * @param {Scores} scores
 */
function sheet(game, { players, above, rounds, below }) {
  const names = players.map((name) => element("th", { scope: "col" }, personInBrief(game, name)));
  const plainRow = (/** @type {string[]} */ [label, ...cells]) => row([label], cells);
  const roundRows = rounds.map(({ id, number, flag, cells }) => {
    const label = [`Round ${number}`, flag && element("small", {}, ` ${flag}`)];
    const open = button(label, (now) => opened(now, { name: "saved", round: id }), {
      "data-means": id,
    });
    return row([open], cells);
  });
  return element(
    "table",
    { class: "sheet" },
    element("thead", {}, element("tr", {}, element("td", {}), ...names)),
    element("tbody", {}, ...above.map(plainRow), ...roundRows),
    element("tfoot", {}, ...below.map(plainRow)),
  );
}

/**
 * @param {Child[]} label
 * @param {string[]} cells
 */
function row(label, cells) {
  const figures = cells.map((cell) => element("td", {}, cell));
  return element("tr", {}, element("th", { scope: "row" }, ...label), ...figures);
}
