// Draws the state. Nothing else touches the page.

import { seatAt } from "./drafts.js";
import { element, markup, prose } from "./elements.js";
import { guard } from "./guard.js";
import { openTable } from "./navigation.js";
import { patch } from "./patch.js";
import { awaited, page } from "./screens/frame.js";
import { gamesScreen } from "./screens/games.js";
import { keypadScreen } from "./screens/keypad.js";
import { listScreen } from "./screens/lists.js";
import { lobbyScreen } from "./screens/lobby.js";
import { newGameScreen } from "./screens/new_game.js";
import { organiserScreen } from "./screens/organiser.js";
import { paperTotalsScreen } from "./screens/paper_totals.js";
import { refereeScreen } from "./screens/referee.js";
import { organisersRenameScreen, renameScreen } from "./screens/rename.js";
import { noGameScreen, roundScreen } from "./screens/round.js";
import { savedScreen } from "./screens/saved.js";
import { scoresScreen } from "./screens/scores.js";
import { refresh } from "./store.js";

/** @import {State} from "./types/state.js" */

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
  const whole = /** @type {HTMLElement} */ (document.getElementById("page"));
  const subject = () => whole.querySelector("main")?.dataset.about;
  const oldSubject = subject();
  patch(whole, element("div", { id: "page" }, notices(state), screenFor(state)));
  guard(whole, refresh);

  if (subject() !== oldSubject) {
    whole.querySelector("h1")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  } else if (state.setup.doubts.length > before.setup.doubts.length) {
    [...whole.querySelectorAll(".name-doubt")].at(-1)?.scrollIntoView({ block: "nearest" });
  } else if (state.held && state.held !== before.held) {
    whole.querySelector("#held")?.scrollIntoView({ block: "nearest" });
  } else if (countStillSeated(state) > countStillSeated(before)) {
    whole.querySelector("#still-seated")?.scrollIntoView({ block: "nearest" });
  } else if (state.report !== before.report) {
    whole.querySelector("#outcome")?.scrollIntoView({ block: "nearest" });
  } else if (hasNewQuestion(state, before)) {
    whole.querySelector(".question")?.scrollIntoView({ block: "nearest" });
  }
  if (state.drafts !== before.drafts || state.dispute !== before.dispute) {
    const cursor = whole.querySelector("[aria-selected=true]") ?? whole.querySelector(".active");
    cursor?.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {State} state
 * @param {State} before
 */
function hasNewQuestion(state, before) {
  const hasNewDraw = state.setup.proposal !== null && before.setup.proposal === null;
  return hasNewDraw || state.asking !== before.asking || state.isSaving !== before.isSaving;
}

/** @param {State} state */
function countStillSeated({ view }) {
  return view?.organiser?.stillSeated.length ?? 0;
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
  const view = state.view ?? {};
  const { game } = view;
  const screen = state.screens.at(-1);
  if (view.lobby) return lobbyScreen(state, view.lobby);
  if (view.organiser && (!openTable(state) || view.organiser.asked !== openTable(state))) {
    if (screen?.name === "rename") return organisersRenameScreen(state, view.organiser);
    if (screen?.name === "totals") return paperTotalsScreen(state, view.organiser);
    return organiserScreen(state, view.organiser);
  }
  if (screen?.name === "games") return gamesScreen(state, view.games);
  if (screen?.name === "list") return listScreen(state, screen.list, view.list);
  if (screen?.name === "rename") return renameScreen(state, view.renaming);
  if (screen?.name === "new") return newGameScreen(state, view.newGame);
  if (screen?.name === "league") {
    const table = view.league && element("article", {}, markup(view.league.html));
    return page(state, "League table", table ?? awaited(state));
  }
  if (!game) return noGameScreen(state, view);
  switch (screen?.name) {
    case "keypad": {
      const seat = seatAt(view, screen.place);
      return seat ? keypadScreen(state, game, screen.place, seat) : roundScreen(state, game);
    }
    case "scores":
      return scoresScreen(state, game, view.scores);
    case "saved":
      return savedScreen(state, game, view.saved?.id === screen.round ? view.saved : undefined);
    case "referee":
      return refereeScreen(state, game);
    case "rules": {
      const rules = view.rules && element("article", {}, markup(view.rules.html));
      return page(state, "Rules", rules ?? awaited(state));
    }
    default:
      return roundScreen(state, game);
  }
}
