// The parts that several screens share.

import { busy, button, element, prose, question, title } from "../elements.js";
import { closed, shownAlone } from "../navigation.js";
import { asked, isSending, whereIn } from "../requests.js";

/** @import {Child} from "../elements.js" */
/** @import {Game} from "../types/round.js" */
/** @import {Screen, State} from "../types/state.js" */

/**
 * The way to the screens beyond the round.
 * @param {State} state
 */
export function menu(state) {
  const { game } = state.view ?? {};
  /** @type {[label: string, screen: Screen, isOffered: boolean][]} */
  const items = [
    ["Scores", { name: "scores" }, Boolean(game)],
    ["Referee", { name: "referee" }, Boolean(game)],
    ["Rules", { name: "rules" }, Boolean(game)],
    ["Games", { name: "games" }, state.view?.mayChooseGame !== undefined],
  ];
  const buttons = items
    .filter(([, , isOffered]) => isOffered)
    .map(([label, screen]) =>
      button(label, (now) => shownAlone(now, screen), {
        "aria-current": state.screens.some(({ name }) => name === screen.name) && "page",
      }),
    );
  return element("nav", {}, ...buttons);
}

/**
 * A screen that lies over the round, with a way back.
 * @param {State} state
 * @param {string} heading
 * @param {Child[]} contents
 */
export function page(state, heading, ...contents) {
  const about = JSON.stringify(state.screens);
  return element(
    "main",
    { id: state.screens.at(-1)?.name, "data-about": about },
    element("header", {}, menu(state), bar(heading)),
    ...contents,
  );
}

/**
 * In place of what the referee has not sent yet. While the link is up, that takes only an instant.
 * @param {State} state
 */
export function awaited({ link }) {
  const words = "This will show once the connection is back.";
  return link === "lost" && element("p", { class: "quiet" }, words);
}

/** @param {Child[]} heading */
export function bar(...heading) {
  const back = button("Back", closed, { class: "plain" });
  return element("div", { class: "bar" }, back, title(...heading));
}

/**
 * What the referee asks before it carries out a request.
 * @param {State} state
 * @param {string} action
 * @param {string} yes
 * @param {string} no
 */
export function askedFirst({ held }, action, yes, no) {
  if (held?.request.action !== action) return null;
  const { body } = held.request;
  const details = { ...body, agreed: [held.words] };
  const answers = [
    button(yes, (now) => asked({ ...now, held: null }, action, body, details)),
    button(no, (now) => ({ ...now, held: null })),
  ];
  return element("div", { id: "held" }, question(held.words, ...answers));
}

/** @param {Game} game */
export function remarks({ notices }) {
  return notices.length > 0 && element("p", { class: "remark" }, ...prose(notices.join(" ")));
}

/**
 * It never takes back cards that are not on the screen.
 * @param {State} state
 * @param {Game} game
 */
export function undoButton(state, game) {
  if (!game.undo) return null;
  const { label, token, round, payment } = game.undo;
  const screen = state.screens.at(-1);
  if (screen?.name === "scores" && round === game.round.id) return null;
  if (screen?.name === "saved" && round !== screen.round) return null;
  const shown = (screen?.name === "saved" && state.view?.saved?.round) || game.round;
  const action = payment ? "unpaid" : "undo";
  const undo = button(
    "Undo",
    (now) =>
      asked({ ...now, isSaving: false }, action, whereIn(game, shown), { undo: token, payment }),
    { "aria-describedby": "undone", "data-means": token, ...busy(isSending(state, action)) },
  );
  return element("p", { class: "undo" }, undo, element("span", { id: "undone" }, ...prose(label)));
}
