// Starting a game: its kind, its players in order, its first dealer and its house rules.

import { busy, button, element, field, nameForm, person, select, typeable } from "../elements.js";
import { asked, isSending, whereNow } from "../requests.js";
import { awaited, page } from "./frame.js";
import { chosenKind, kindButtons, ruleBoxes, rulesChosen, setting } from "./setup.js";

/** @import {Change, Kind, NewGame, Setup, State} from "../types.js" */

/**
 * @param {State} state
 * @param {NewGame | undefined} choices
 */
export function newGameScreen(state, choices) {
  if (!choices) return page(state, "New game", awaited(state));
  const { setup } = state;
  const kind = chosenKind(setup, choices);
  const start = button("Start", started(state, kind), {
    id: "start",
    class: "main",
    ...busy(isSending(state, "new")),
  });
  return page(
    state,
    "New game",
    kindButtons(choices.kinds, kind),
    players(setup, choices.players),
    element(
      "div",
      { class: "stack" },
      kind && setup.players.length > 0 && dealerBox(setup, kind),
      ...(kind ? ruleBoxes(state, kind) : []),
    ),
    element("div", { id: "finish" }, start),
  );
}

/**
 * @param {Setup} setup
 * @param {string[]} recent
 */
function players(setup, recent) {
  const buttons = [...new Set([...recent, ...setup.players])].map((name) => {
    const place = setup.players.indexOf(name) + 1;
    const others = setup.players.filter((each) => each !== name);
    return button([person(name)], setting({ players: place ? others : [...others, name] }), {
      "aria-label": name,
      "aria-pressed": String(place > 0),
      "data-place": place || undefined,
      "data-means": `${name} ${place > 0}`,
    });
  });
  const add = (/** @type {State} */ now, /** @type {string} */ name) =>
    setting({ players: [...new Set([...now.setup.players, name])], typedName: "" })(now);
  return element(
    "section",
    { class: "stack" },
    element("h2", { class: "heading" }, "Players, in playing order"),
    element("div", { class: "names" }, ...buttons),
    nameForm("Name", "Add", add, (typedName) => setting({ typedName })),
  );
}

/**
 * @param {Setup} setup
 * @param {Kind} kind
 */
function dealerBox(setup, kind) {
  const names = setup.players.map((name) => /** @type {const} */ ([name, name]));
  const box = select({ id: "dealer" }, names, dealerOf(setup, kind));
  return field(
    "First dealer",
    typeable(box, (dealer) => setting({ dealer })),
  );
}

/**
 * @param {Setup} setup
 * @param {Kind} kind
 */
function dealerOf({ players, dealer }, kind) {
  return [dealer, kind.dealer].find((name) => players.includes(name)) ?? players[0] ?? "";
}

/**
 * @param {State} state
 * @param {Kind | undefined} kind
 * @returns {Change}
 */
function started(state, kind) {
  const { setup } = state;
  if (!kind) return (now) => ({ ...now, said: "Pick a game first." });
  if (setup.typedName.trim()) {
    return (now) => ({ ...now, said: `Tap Add to seat ${setup.typedName}, or empty the box.` });
  }
  const seating = { players: setup.players, dealer: dealerOf(setup, kind) };
  return (now) => asked(now, "new", whereNow(state), { ...rulesChosen(setup, kind), ...seating });
}
