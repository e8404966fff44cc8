// The organiser's screen: who is here, the next draw, every table, and the money.

import { busy, button, element, markup, nameForm, person, prose, title } from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { opened } from "../navigation.js";
import { asked, isSending, NOWHERE } from "../requests.js";
import { debtList } from "./debts.js";
import { nameQuestions } from "./name_questions.js";
import { nextDraw } from "./next_draw.js";

/** @import {Child} from "../elements.js" */
/** @import {Organiser, State} from "../types.js" */

/**
 * @param {State} state
 * @param {Organiser} night
 */
export function organiserScreen(state, night) {
  const { debts, tables } = night;
  const current = tables.filter((table) => !table.isEarlier);
  const earlier = tables.filter((table) => table.isEarlier);
  const results = element("a", { href: `${location.pathname}/results`, class: "link" }, "Results");
  const hasPayments = debts.remark !== "" || debts.owed.length + debts.paid.length > 0;
  return element(
    "main",
    // New tables take the page to its top. A check-in must not, or the next tap would miss.
    { id: "organiser", "data-about": `organiser ${current.map((table) => table.key)}` },
    element("header", {}, title("Club night"), line(night.champion)),
    current.length > 0 &&
      section(
        "Tables",
        ...current.map(tableButton),
        night.mayTakeBack && takeBackButton(state, night),
      ),
    section(`Who is here: ${night.present.length}`, ...checkingIn(state, night)),
    section("The next draw", ...nextDraw(state, night)),
    hasPayments && section("Payments", debtList(state, debts, true)),
    tables.length > 0 && element("div", { id: "standings" }, markup(night.html), results),
    earlier.length > 0 && section("Earlier tables", ...earlier.map(tableButton)),
  );
}

/**
 * @param {string} heading
 * @param {Child[]} contents
 */
function section(heading, ...contents) {
  const id = heading.replace(/:.*/, "");
  const top = element("h2", { class: "heading" }, heading);
  return element("section", { id, class: "stack" }, top, ...contents);
}

/** @param {string} words */
function line(words) {
  return words && element("p", {}, ...prose(words));
}

/** @param {Organiser["tables"][number]} table */
function tableButton({ key, number, draw, state, isEarlier }) {
  const name = isEarlier && draw ? `Table ${number} of ${draw}` : `Table ${number}`;
  const label = [element("b", {}, name), " ", element("span", {}, ...prose(state))];
  return button(label, (now) => opened(now, { name: "table", key }), {
    class: "choice",
    "data-means": key,
  });
}

/**
 * @param {State} state
 * @param {Organiser} night
 */
function takeBackButton(state, { token }) {
  return button("Take the draw back", (now) => asked(now, "undraw", NOWHERE, { seen: token }), {
    "data-means": token,
    ...busy(isSending(state, "undraw")),
  });
}

/**
 * @param {State} state
 * @param {Organiser} night
 */
function checkingIn(state, night) {
  const buttons = night.people.map((name) => {
    const isHere = night.present.includes(name);
    const isOnItsWay = state.outbox.some((request) => request.body.name === name);
    const action = isHere ? "depart" : "arrive";
    return button([person(name)], (now) => asked(now, action, NOWHERE, { name }), {
      id: `person ${name}`,
      "aria-pressed": String(isHere),
      "data-means": `${action} ${name}`,
      ...busy(isOnItsWay),
    });
  });
  // Whatever grows with a check-in is below what was tapped, so that nothing moves under a thumb.
  return [
    nameForm("Name", "Add", (now, name) =>
      nameChecked(now, { name, purpose: "arrival", ...NOWHERE }, night.present),
    ),
    ...nameQuestions(doubtsFor(state, "arrival")),
    element("div", { class: "names" }, ...buttons),
    line(night.waiting),
  ];
}
