// A club night, for someone who is at no table or has not said who they are.

import { busy, button, element, markup, nameForm, person, question, title } from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { isSending } from "../requests.js";
import { nameQuestions } from "./name_questions.js";

/** @import {Lobby, State} from "../types.js" */

/**
 * @param {State} state
 * @param {Lobby} lobby
 */
export function lobbyScreen(state, lobby) {
  const me = state.me && (state.view?.player || state.me);
  const tables = lobby.tables.map((table) => {
    const { game, round } = table;
    // Guesses among tonight's players are offered above, so they are not asked about again.
    const join = button(
      `Join table ${table.number}`,
      (now) => nameChecked(now, { name: state.me, purpose: "lobby", game, round }, lobby.names),
      { class: "join", ...busy(isSending(state, "name") || isSending(state, "join")) },
    );
    const own = doubtsFor(state, "lobby").filter((each) => each.name === state.me);
    const questions = nameQuestions(own.filter((each) => each.game === game));
    const joining = me && table.hasRoom ? [join, ...questions] : [];
    return element("section", { class: "table" }, markup(table.html), ...joining);
  });
  return element(
    "main",
    { id: "lobby", "data-about": `lobby ${me}` },
    ...(me ? atNoTable(me, lobby) : whoAreYou(lobby)),
    element("div", { class: "tables" }, ...tables),
    markup(lobby.html),
    me && element("footer", {}, changePlayerButton()),
  );
}

export function changePlayerButton() {
  return button("Change player", (now) => chosen(now, ""), { class: "plain" });
}

/**
 * @param {string} name
 * @param {Lobby} lobby
 */
function atNoTable(name, { isSittingOut, guesses, tables }) {
  const where = isSittingOut ? ", you are sitting out" : ", you are at no table";
  const orJoin = tables.some((table) => table.hasRoom) ? ", or join a game" : "";
  const advice = element("p", {}, `Wait here for the next draw${orJoin}.`);
  return [
    element("header", {}, title(person(name), where), advice),
    guesses.length > 0 && question("Did you mean one of these?", ...guesses.map(nameButton)),
  ];
}

/** @param {string} name */
function nameButton(name) {
  return button([person(name)], (now) => chosen(now, name));
}

/** @param {Lobby} lobby */
function whoAreYou(lobby) {
  const why = element("p", {}, "This phone will then follow you from table to table.");
  const names = lobby.names.map(nameButton);
  return [
    element("header", {}, title("Who are you?"), why),
    element("div", { class: "names" }, ...names),
    question("", nameForm("Or type your name", "Go", chosen)),
  ];
}

/**
 * @param {State} state
 * @param {string} name
 * @returns {State}
 */
function chosen(state, name) {
  return { ...state, me: name, ownSeat: null };
}
