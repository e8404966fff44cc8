// A club night, for someone who is at no table or has not said who they are.

import { busy, button, element, markup, nameForm, person, question, title } from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { asked, isSending, NOWHERE } from "../requests.js";
import { nameQuestions } from "./name_questions.js";

/** @import {Lobby} from "../types/club.js" */
/** @import {State} from "../types/state.js" */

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
    ...(me ? atNoTable(state, me, lobby) : whoAreYou(lobby)),
    element("div", { class: "tables" }, ...tables),
    markup(lobby.html),
    me && element("footer", {}, changePlayerButton()),
  );
}

export function changePlayerButton() {
  return button("Change player", (now) => chosen(now, ""), { class: "plain" });
}

/**
 * @param {State} state
 * @param {string} name
 * @param {Lobby} lobby
 */
function atNoTable(state, name, lobby) {
  const { isCheckedIn, isAtTheDoor, guesses } = lobby;
  const [where, advice] = whereTheyStand(lobby);
  const knock = button(
    "Ask to be checked in",
    (now) => asked(now, "knock", NOWHERE, { name, agreed: [name] }),
    { class: "main", ...busy(isSending(state, "knock")) },
  );
  return [
    element("header", {}, title(person(name), `, ${where}`), element("p", {}, advice)),
    guesses.length > 0 && question("Did you mean one of these?", ...guesses.map(nameButton)),
    !isCheckedIn && !isAtTheDoor && element("div", { class: "stack" }, knock),
  ];
}

/** @param {Lobby} lobby */
function whereTheyStand({ isCheckedIn, isAtTheDoor, isSittingOut, tables }) {
  const orJoin = tables.some((table) => table.hasRoom) ? ", or join a game" : "";
  if (isAtTheDoor) {
    const advice = `Your name is on the organiser's page. Wait to be checked in${orJoin}.`;
    return ["you are not checked in yet", advice];
  }
  if (!isCheckedIn) return ["you are not checked in", "A draw takes only those who are."];
  const where = isSittingOut ? "you are sitting out" : "you are checked in";
  return [where, `Wait here for the next draw${orJoin}.`];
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
    question("", nameForm("Or type your name", "Go", knocked)),
  ];
}

/**
 * @param {State} state
 * @param {string} name
 */
function knocked(state, name) {
  return asked(chosen(state, name), "knock", NOWHERE, { name });
}

/**
 * @param {State} state
 * @param {string} name
 * @returns {State}
 */
function chosen(state, name) {
  return { ...state, me: name, ownSeat: null };
}
