// Starting a game: its kind, its players in order, its first dealer and its house rules.

import { busy, button, element, field, nameForm, person, select, typeable } from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { asked, isSending, NOWHERE, whereNow } from "../requests.js";
import { awaited, page } from "./frame.js";
import { nameQuestions } from "./name_questions.js";
import { chosenKind, kindButtons, ruleBoxes, rulesChosen, setting } from "./setup.js";

/** @import {Kind, NewGame, Setup} from "../types/games.js" */
/** @import {Change, State} from "../types/state.js" */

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
    ...busy(isSending(state, "new") || isSending(state, "name")),
  });
  return page(
    state,
    "New game",
    kindButtons(choices.kinds, kind),
    players(state, choices.players),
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
 * @param {State} state
 * @param {string[]} recent
 */
function players(state, recent) {
  const { setup } = state;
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
  return element(
    "section",
    { class: "stack" },
    element("h2", { class: "heading" }, "Players, in playing order"),
    element("div", { class: "names" }, ...buttons),
    nameForm("Name", "Add", added, (typedName) => setting({ typedName })),
    ...nameQuestions(openDoubts(state)),
  );
}

/**
 * The name takes its place in the order at once, and an answer may put another there.
 * @param {State} state
 * @param {string} name
 */
function added(state, name) {
  const { players } = state.setup;
  const next = setting({ players: [...new Set([...players, name])], typedName: "" })(state);
  const others = players.filter((each) => each !== name);
  return nameChecked(next, { name, purpose: "new", ...NOWHERE }, others);
}

/** @param {State} state */
function openDoubts(state) {
  return doubtsFor(state, "new").filter((doubt) => state.setup.players.includes(doubt.name));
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
  const [doubt] = openDoubts(state);
  if (doubt) return (now) => ({ ...now, said: `First answer the question about ${doubt.name}.` });
  const seating = { players: setup.players, dealer: dealerOf(setup, kind) };
  return (now) => asked(now, "new", whereNow(state), { ...rulesChosen(setup, kind), ...seating });
}
