// Undo for a change that belongs to no round.

import { busy, button, element, prose } from "../elements.js";
import { asked, isSending, NOWHERE } from "../requests.js";

/** @import {Undo} from "../types/games.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {string} action
 * @param {Undo} undo
 */
export function undoLine(state, action, { label, token }) {
  const undo = button("Undo", (now) => asked(now, action, NOWHERE, { undo: token }), {
    "aria-describedby": action,
    "data-means": token,
    ...busy(isSending(state, action)),
  });
  return element("p", { class: "undo" }, undo, element("span", { id: action }, ...prose(label)));
}
