// The organiser's screen: who is here, the next draw, every table, and the money.

import {
  busy,
  button,
  element,
  markup,
  nameForm,
  person,
  prose,
  question,
  title,
} from "../elements.js";
import { doubtsFor, nameChecked } from "../names.js";
import { opened } from "../navigation.js";
import { asked, isSending, NOWHERE } from "../requests.js";
import { debtList, paymentInDoubt } from "./debts.js";
import { askedFirst } from "./frame.js";
import { nameQuestions } from "./name_questions.js";
import { nextDraw } from "./next_draw.js";

/** @import {Child} from "../elements.js" */
/** @import {Organiser} from "../types/club.js" */
/** @import {State} from "../types/state.js" */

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
  const doubts = debts.doubts.map((each) => paymentInDoubt(state, each));
  return element(
    "main",
    // New tables take the page to its top. A check-in must not, or the next tap would miss.
    { id: "organiser", "data-about": `organiser ${current.map((table) => table.key)}` },
    element("header", {}, title("Club night"), line(night.champion)),
    night.atTheDoor.length > 0 &&
      section("Waiting to be checked in", ...night.atTheDoor.map((name) => atTheDoor(state, name))),
    current.length > 0 &&
      section(
        "Tables",
        ...current.map(tableButton),
        screenButton("Totals from paper", "totals"),
        night.mayTakeBack && takeBackButton(state, night),
        night.mayTakeBack && askedFirst(state, "undraw", "Take it back anyway", "Keep the draw"),
      ),
    section(`Who is here: ${night.present.length}`, ...checkingIn(state, night)),
    section("The next draw", ...nextDraw(state, night)),
    (hasPayments || doubts.length > 0) &&
      section("Payments", debtList(state, debts, true), ...doubts),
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

/**
 * @param {string} label
 * @param {"rename" | "totals"} name
 */
function screenButton(label, name) {
  return button(label, (now) => opened({ ...now, held: null }, { name }), { id: `open ${name}` });
}

/**
 * @param {State} state
 * @param {string} label
 * @param {string} action
 * @param {string} name
 */
function buttonAbout(state, label, action, name) {
  return button(label, (now) => asked(now, action, NOWHERE, { name }), {
    class: action === "arrive" ? "main" : undefined,
    "aria-label": `${label}: ${name}`,
    "data-means": `${action} ${name}`,
    ...busy(state.outbox.some((request) => request.body.name === name)),
  });
}

/**
 * @param {State} state
 * @param {string} name
 */
function atTheDoor(state, name) {
  const answers = element(
    "div",
    { class: "row" },
    buttonAbout(state, "Check in", "arrive", name),
    buttonAbout(state, "Turn away", "turn-away", name),
  );
  return element("div", { class: "stack" }, element("b", {}, person(name)), answers);
}

/**
 * @param {State} state
 * @param {Organiser} night
 */
function stillSeated(state, night) {
  const offers = night.stillSeated.map(({ name, key, words, mayLeave }) => {
    const open = button("Open the game", (now) => opened(now, { name: "table", key }));
    const leave = buttonAbout(state, "Take them from the table", "send-home", name);
    return question(words, mayLeave ? leave : open);
  });
  return offers.length > 0 && element("div", { id: "still-seated", class: "stack" }, ...offers);
}

/** @param {Organiser["tables"][number]} table */
function tableButton({ key, title: name, state }) {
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
    stillSeated(state, night),
    line(night.waiting),
    night.people.length > 0 && screenButton("Rename", "rename"),
  ];
}
