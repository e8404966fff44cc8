// The organiser gives the final totals of the tables that kept their score on paper.

import { element, field, form, prose, question } from "../elements.js";
import { asked } from "../requests.js";
import { awaited, bar } from "./frame.js";

/** @import {Organiser, Unfinished} from "../types/club.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Organiser} night
 */
export function paperTotalsScreen(state, { tables, unfinished }) {
  const cards = tables
    .filter((table) => !table.isEarlier)
    .map((table) => {
      const game = unfinished?.find((each) => each.key === table.key);
      const contents = game ? totalsForm(game) : [element("p", {}, ...prose(table.state))];
      return element("div", { id: `totals ${table.key}` }, question(table.title, ...contents));
    });
  const advice = "Saving finishes the game, and the highest total wins. Undo is at the table.";
  return element(
    "main",
    { id: "paper-totals", "data-about": "totals" },
    element("header", {}, bar("Totals from paper")),
    element("p", {}, advice),
    ...(unfinished ? cards : [awaited(state)]),
  );
}

/** @param {Unfinished} game */
function totalsForm(game) {
  const boxes = game.players.map(({ id, name }) =>
    field(
      name,
      element("input", { id: `${game.key} ${id}`, name: id, type: "number", required: true }),
    ),
  );
  const warning = "These take the place of the rounds that were entered.";
  return [
    game.hasRounds && element("p", { class: "remark" }, warning),
    form("Save totals", (now, totals) => asked(now, "totals", game, { totals }), ...boxes),
  ];
}
