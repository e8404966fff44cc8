// Draws the state. Nothing else touches the page.

import { openPlace, seatAt } from "./drafts.js";
import { element, prose, title } from "./elements.js";
import { guard } from "./guard.js";
import { patch } from "./patch.js";
import { keypadScreen } from "./screens/keypad.js";
import { lobbyScreen } from "./screens/lobby.js";
import { roundScreen } from "./screens/round.js";
import { refresh } from "./store.js";

/** @import {State} from "./types.js" */

const ABOUT_THE_LINK = {
  up: "",
  lost: "No connection. Your cards are kept, and it will try again.",
  gone: "This address does not work any more. Scan the code again.",
};

/**
 * @param {State} state
 * @param {State} before
 */
export function draw(state, before) {
  const page = /** @type {HTMLElement} */ (document.getElementById("page"));
  const subject = () => page.querySelector("main")?.dataset.about;
  const oldSubject = subject();
  patch(page, element("div", { id: "page" }, notices(state), screenFor(state)));
  guard(page, refresh);

  if (subject() !== oldSubject) {
    page.querySelector("h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (state.asking !== before.asking || state.isSaving !== before.isSaving) {
    page.querySelector(".question")?.scrollIntoView({ block: "nearest" });
  }
  if (state.drafts !== before.drafts) {
    const cursor = page.querySelector("[aria-selected=true]") ?? page.querySelector(".active");
    cursor?.scrollIntoView({ block: "nearest" });
  }
}

/** @param {State} state */
function notices({ link, said }) {
  const aboutTheLink = ABOUT_THE_LINK[link];
  return element(
    "div",
    { class: "notices" },
    aboutTheLink && element("p", { id: link, class: "notice", role: "alert" }, aboutTheLink),
    said && element("p", { id: "said", class: "notice mild", role: "alert" }, ...prose(said)),
  );
}

/**
 * Each screen is a `main`, whose data-about changes when there is something new to read.
 * @param {State} state
 */
function screenFor(state) {
  const { game, lobby, notice } = state.view ?? {};
  if (lobby) return lobbyScreen(state, lobby);
  if (!game)
    return element("main", { id: "round" }, notice && element("header", {}, title(notice)));
  const place = openPlace(state);
  const seat = place && seatAt(state.view, place);
  return place && seat ? keypadScreen(state, game, place, seat) : roundScreen(state, game);
}
