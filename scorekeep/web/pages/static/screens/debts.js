// What is owed, and the latest payments.

import { busy, button, element, field, form, prose, question } from "../elements.js";
import { asked, isSending, NOWHERE } from "../requests.js";

/** @import {Debts, Payment} from "../types/games.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Debts} debts
 * @param {boolean} mayTakeBack false where the screen's own Undo does that
 */
export function debtList(state, { remark, owed, paid, mayPayPart = false }, mayTakeBack) {
  return element(
    "div",
    { id: "debts", class: "stack" },
    remark && element("p", {}, remark),
    ...owed.flatMap((debt) => debtLines(state, debt, mayPayPart)),
    ...paid.map((payment) => paymentLine(state, payment, mayTakeBack)),
  );
}

/**
 * @param {State} state
 * @param {Debts["owed"][number]} debt
 * @param {boolean} mayPayPart
 */
function debtLines(state, { words, payer, payee, seen }, mayPayPart) {
  const debt = { payer, payee, seen };
  const key = JSON.stringify(debt);
  const look = { "data-means": key, ...busy(isSending(state, "paid")) };
  const pay = button("Paid", (now) => asked(now, "paid", NOWHERE, debt), look);
  const part = button("Pay part", (now) => ({ ...now, asking: `part ${key}` }), look);
  const line = element(
    "p",
    { class: "debt" },
    element("b", {}, ...prose(words)),
    !mayPayPart && pay,
  );
  if (!mayPayPart) return [line];
  // Beside two buttons, a long name would have no room.
  const buttons = element("div", { class: "names" }, part, pay);
  return [line, state.asking === `part ${key}` ? partForm(debt) : buttons];
}

/** @param {{payer: string, payee: string, seen: string}} debt */
function partForm(debt) {
  const box = element("input", {
    name: "amount",
    inputmode: "decimal",
    autocomplete: "off",
    required: true,
  });
  const paying = form(
    "Record",
    (now, { amount }) =>
      isSending(now, "paid") ? now : asked(now, "paid", NOWHERE, { ...debt, amount }),
    field("Amount paid", box),
  );
  const cancel = button("Cancel", (now) => ({ ...now, asking: "" }));
  return question("", paying, cancel);
}

/**
 * @param {State} state
 * @param {Payment} payment
 * @param {boolean} mayTakeBack
 */
export function paymentLine(state, { id, words }, mayTakeBack) {
  const takeBack = button("Undo", (now) => asked(now, "unpaid", NOWHERE, { payment: id }), {
    "data-means": id,
    ...busy(isSending(state, "unpaid")),
  });
  const line = element("span", {}, ...prose(words));
  return element("p", { class: "debt settled" }, line, mayTakeBack && takeBack);
}

/**
 * @param {State} state
 * @param {Debts["doubts"][number]} doubt
 */
export function paymentInDoubt(state, { id, words, mayKeep }) {
  const answer = (/** @type {string} */ label, /** @type {string} */ action) =>
    button(label, (now) => asked(now, action, NOWHERE, { payment: id }), {
      "data-means": `${action} ${id}`,
      ...busy(isSending(state, "unpaid") || isSending(state, "both-paid")),
    });
  if (!mayKeep) return question(words, answer("Take it back, to record it afresh", "unpaid"));
  return question(
    words,
    answer("It is one: take back the second", "unpaid"),
    answer("They are two payments", "both-paid"),
  );
}
