// The first screen: the totals, and the round that is being entered.

import {
  busy,
  button,
  element,
  markup,
  nameForm,
  person,
  personInBrief,
  prose,
  question,
  title,
} from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { closed } from "../navigation.js";
import { asked, isSending, whereIn } from "../requests.js";
import { debtList } from "./debts.js";
import { homeScreenAdvice, readiness, sendingScores } from "./device.js";
import { queries, saveButton, seats } from "./entries.js";
import { menu, remarks, undoButton } from "./frame.js";
import { ending, newGameButton } from "./games.js";
import { row } from "./keys.js";
import { cardsLeftBehind } from "./left_behind.js";
import { changePlayerButton } from "./lobby.js";
import { nameQuestions } from "./name_questions.js";

/** @import {Game} from "../types/round.js" */
/** @import {Change, State, View} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Game} game
 */
export function roundScreen(state, game) {
  const isUnderWay = !game.verdict;
  return element(
    "main",
    { id: "round", "data-about": `${game.id} ${game.round.id}` },
    element("header", {}, menu(state), ...whatAndWhose(state, game), heading(game), totals(game)),
    isUnderWay && seats(state, game, game.round),
    element(
      "div",
      { id: "queries", "aria-live": "polite" },
      remarks(game),
      ...cardsLeftBehind(state),
      ...(isUnderWay ? queries(state, game, game.round) : []),
    ),
    element(
      "div",
      { id: "finish" },
      ...(isUnderWay ? saveButton(state, game, game.round) : afterTheGame(state, game)),
      undoButton(state, game),
    ),
    state.device && readiness(state.device),
    nightsPayments(game),
    element("div", { id: "working" }, markup(game.working)),
    element(
      "footer",
      {},
      state.view?.player && changePlayerButton(),
      state.view?.organiser && isUnderWay && ending(state, game),
      ...(isUnderWay && game.seatsMayChange ? joiningAndLeaving(state, game) : []),
    ),
  );
}

/**
 * @param {State} state
 * @param {View} view
 */
export function noGameScreen(state, { notice, mayChooseGame }) {
  return element(
    "main",
    { id: "round" },
    element("header", {}, menu(state), title(notice ?? "scorekeep")),
    state.screens.length > 0 && state.view?.organiser && button("Back", closed),
    mayChooseGame && element("div", { id: "finish" }, newGameButton("main")),
    state.device && readiness(state.device),
    state.device && homeScreenAdvice(state.device),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 */
function whatAndWhose({ view }, game) {
  if (!game.table) return [element("p", {}, game.title)];
  const label = game.isFinal ? "The final" : `Table ${game.table}`;
  return [
    view?.organiser && button("Back", closed, { class: "plain" }),
    view?.player && element("p", {}, person(view.player), "'s phone"),
    element("p", {}, element("b", { class: "table-number" }, label), `, ${game.title}`),
  ];
}

/** @param {Game} game */
function nightsPayments({ payments }) {
  return payments && element("div", { id: "payments" }, markup(payments));
}

/** @param {Game} game */
function heading({ verdict, round }) {
  if (verdict) return title(...prose(verdict));
  return title(`Round ${round.number} `, element("small", {}, person(round.dealer), " deals"));
}

/** @param {Game} game */
function totals(game) {
  const items = game.totals.map(({ name, total, last, isAway }) =>
    element(
      "li",
      {},
      element("span", {}, personInBrief(game, name), isAway && " (away)"),
      element("b", {}, String(total)),
      last && element("small", {}, ` ${last}`),
    ),
  );
  return element(
    "ul",
    { class: "scores", "aria-label": "Totals", "aria-live": "polite" },
    ...items,
  );
}

/**
 * @param {State} state
 * @param {Game} game
 */
function afterTheGame(state, game) {
  const rematch = button("Rematch", (now) => asked(now, "rematch", whereIn(game)), {
    class: "main",
    ...busy(isSending(state, "rematch")),
  });
  return [
    element("div", { class: "payment" }, markup(game.afterword)),
    game.debts && debtList(state, game.debts, false),
    !game.table && row(rematch, state.view?.mayChooseGame && newGameButton()),
    state.device && sendingScores(state),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 */
function joiningAndLeaving(state, game) {
  const isOpen = state.asking === "seats";
  /** @type {Change} */
  const toggle = (now) => ({ ...now, asking: isOpen ? "" : "seats" });
  const moves = game.totals.map(({ name, isAway }) =>
    button(
      [person(name), isAway ? " is back" : " leaves"],
      (now) => asked(now, isAway ? "join" : "leave", whereIn(game), { name }),
      busy(isSending(state, "join") || isSending(state, "leave")),
    ),
  );
  const seated = game.totals.filter((each) => !each.isAway).map((each) => each.name);
  const doubts = doubtsFor(state, "latecomer").filter((doubt) => doubt.game === game.id);
  const latecomer = nameForm("A latecomer's name", "Join", (now, name) =>
    nameChecked(now, { name, purpose: "latecomer", ...whereIn(game) }, seated),
  );
  return [
    button("Join or leave", toggle, { class: "plain", "aria-expanded": String(isOpen) }),
    isOpen && question("", !game.isFinal && latecomer, ...moves),
    ...nameQuestions(doubts),
  ];
}
