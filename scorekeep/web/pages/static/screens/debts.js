// What is owed, and the latest payments.

import { busy, button, element, prose } from "../elements.js";
import { asked, isSending, NOWHERE } from "../requests.js";

/** @import {Debts, State} from "../types.js" */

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
