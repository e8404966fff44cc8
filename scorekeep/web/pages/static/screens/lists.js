// Every game and every payment, a page at a time.

import { busy, button, element, field, prose, select, typeable } from "../elements.js";
import { closed, opened } from "../navigation.js";
import { asked, isSending, whereNow } from "../requests.js";
import { paymentLine } from "./debts.js";
import { awaited, page } from "./frame.js";

/** @import {Listing, ListName, OtherGame} from "../types/games.js" */
/** @import {State} from "../types/state.js" */

const TITLES = {
  unfinished: "All unfinished games",
  finished: "All finished games",
  payments: "All payments",
};

/** @param {ListName} list */
export function listButton(list) {
  return button(TITLES[list], (now) => opened(now, { name: "list", list, page: 1 }));
}

/**
 * @param {State} state
 * @param {ListName} list
 * @param {Listing | undefined} listing
 */
export function listScreen(state, list, listing) {
  if (listing?.name !== list) return page(state, TITLES[list], awaited(state));
  const rows =
    listing.name === "payments"
      ? listing.rows.map((each) => paymentLine(state, each, true))
      : listing.rows.map((each) => gameButton(state, each));
  return page(
    state,
    TITLES[list],
    listing.pages > 1 && pageChoice(listing),
    element("div", { class: "stack" }, ...rows),
    listing.page < listing.pages && button("Show older", turnedTo(list, listing.page + 1)),
  );
}

/**
 * @param {State} state
 * @param {OtherGame} game
 */
export function gameButton(state, game) {
  return button(
    [element("b", {}, game.title), " ", element("span", {}, ...prose(game.state))],
    (now) => asked(now, "resume", whereNow(state), { key: game.key }),
    { class: "choice", "data-means": game.key, ...busy(isSending(state, "resume")) },
  );
}

/** @param {Listing} listing */
function pageChoice({ name, page: shown, pages }) {
  const choices = Array.from(
    { length: pages },
    (_, at) => /** @type {const} */ ([`${at + 1}`, `${at + 1} of ${pages}`]),
  );
  // With an id for each page, a box that was used is made afresh, and shows the right one.
  const box = select({ id: `page-${shown}` }, choices, `${shown}`);
  const choice = typeable(box, (number) => turnedTo(name, Number(number)));
  return element("div", {}, field("Page", choice));
}

/**
 * @param {ListName} list
 * @param {number} number
 */
function turnedTo(list, number) {
  return (/** @type {State} */ now) => opened(closed(now), { name: "list", list, page: number });
}
