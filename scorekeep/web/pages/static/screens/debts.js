// What is owed, and the latest payments.

import { busy, button, element, prose, question } from "../elements.js";
import { asked, isSending, NOWHERE } from "../requests.js";

/** @import {Debts} from "../types/games.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Debts} debts
 * @param {boolean} mayTakeBack false where the screen's own Undo does that
 */
export function debtList(state, { remark, owed, paid }, mayTakeBack) {
  const debts = owed.map(({ words, payer, payee, seen }) => {
    const pay = button("Paid", (now) => asked(now, "paid", NOWHERE, { payer, payee, seen }), {
      "data-means": seen,
      ...busy(isSending(state, "paid")),
    });
    return element("p", { class: "debt" }, element("b", {}, ...prose(words)), pay);
  });
  const payments = paid.map(({ id, words }) => {
    const takeBack = button("Undo", (now) => asked(now, "unpaid", NOWHERE, { payment: id }), {
      "data-means": id,
      ...busy(isSending(state, "unpaid")),
    });
    const line = element("span", {}, ...prose(words));
    return element("p", { class: "debt settled" }, line, mayTakeBack && takeBack);
  });
  const heading = remark && element("p", {}, remark);
  return element("div", { id: "debts", class: "stack" }, heading, ...debts, ...payments);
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
