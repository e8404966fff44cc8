// A saved round: its entries and working, and the ways to correct it.

import {
  busy,
  button,
  element,
  field,
  form,
  markup,
  question,
  select,
  shortName,
} from "../elements.js";
import { asked, isSending, versionsSeen, whereIn } from "../requests.js";
import { queries, saveButton, seats } from "./entries.js";
import { awaited, page, remarks, undoButton } from "./frame.js";
import { cardsLeftBehind } from "./left_behind.js";

/** @import {Game, Round, Saved} from "../types/round.js" */
/** @import {State} from "../types/state.js" */

const LONGEST_NOTE = 2000;

/**
 * @param {State} state
 * @param {Game} game
 * @param {Saved | undefined} saved
 */
export function savedScreen(state, game, saved) {
  if (!saved?.round) return page(state, "Scores", awaited(state));
  const { round, hasChanges } = saved;
  const seen = versionsSeen(state, game, round);
  const drop = button(
    "Drop the changes",
    (now) => asked(now, "drop", whereIn(game, round), { seen }),
    { "data-means": JSON.stringify(seen), ...busy(isSending(state, "drop")) },
  );
  return page(
    state,
    `Round ${round.number}`,
    seats(state, game, round),
    element(
      "div",
      { id: "queries", "aria-live": "polite" },
      hasChanges
        ? element("p", { class: "remark fault" }, "These changes are not saved yet.")
        : remarks(game),
      ...cardsLeftBehind(state),
      ...queries(state, game, round),
    ),
    element(
      "div",
      { id: "finish" },
      ...saveButton(state, game, round),
      hasChanges ? drop : undoButton(state, game),
    ),
    !hasChanges && otherCorrections(state, game, round, saved.note),
    !hasChanges && element("div", { id: "working" }, markup(saved.working)),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @param {string} note
 */
function otherCorrections(state, game, round, note) {
  const where = whereIn(game, round);
  const players = round.seats.map(
    (seat) => /** @type {const} */ ([seat.id, shortName(game, seat.name)]),
  );
  const toggle = (/** @type {string} */ label, /** @type {State["asking"]} */ asking) =>
    button(label, (now) => ({ ...now, asking: state.asking === asking ? "" : asking }), {
      "aria-expanded": String(state.asking === asking),
    });
  const atOnce = (/** @type {string} */ label, /** @type {string} */ action) =>
    button(label, (now) => asked(now, action, where), {
      "data-means": `${action} ${round.id}`,
      ...busy(isSending(state, action)),
    });

  const swap = form(
    "Swap",
    (now, { one, other }) => asked(now, "swap", where, { players: [one, other] }),
    field("One player", select({ name: "one" }, players, players[0][0])),
    field("The other", select({ name: "other" }, players, players[1][0])),
  );
  const adjust = form(
    "Save adjustment",
    (now, details) => asked(now, "adjust", where, details),
    field("Player", select({ name: "player" }, players, players[0][0])),
    field("Points, such as -20", element("input", { name: "points", required: true })),
  );
  const noteBox = { name: "note", value: note, maxlength: LONGEST_NOTE, dir: "auto" };
  const write = form(
    "Save note",
    (now, details) => asked(now, "note", where, details),
    field("Note", element("input", noteBox)),
  );
  return element(
    "div",
    { class: "stack" },
    element(
      "div",
      { class: "names" },
      players.length > 2 ? toggle("Swap two entries", "swap") : atOnce("Swap two entries", "swap"),
      atOnce("Remove the round", "remove"),
      toggle("Add an adjustment", "adjust"),
      toggle(note ? "Change the note" : "Add a note", "note"),
    ),
    state.asking === "swap" && question("", swap),
    state.asking === "adjust" && question("", adjust),
    state.asking === "note" && question("", write),
  );
}
