// Starting, ending and going back to games, and what they leave owing.

import { busy, button, element, prose, question } from "../elements.js";
import { opened } from "../navigation.js";
import { asked, isSending, NOWHERE, whereIn, whereNow } from "../requests.js";
import { debtList, paymentInDoubt } from "./debts.js";
import { sendingAndBringing } from "./device.js";
import { awaited, page } from "./frame.js";

/** @import {Disagreement, Games} from "../types/games.js" */
/** @import {Game} from "../types/round.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Games | undefined} games
 */
export function gamesScreen(state, games) {
  const { game, mayChooseGame } = state.view ?? {};
  const others = games?.others ?? [];
  const debts = games?.debts;
  const hasDebts = debts && (debts.owed.length > 0 || debts.paid.length > 0 || debts.isBroken);
  return page(
    state,
    "Games",
    element(
      "div",
      { class: "stack" },
      mayChooseGame && newGameButton("main"),
      game && !game.verdict && ending(state, game),
    ),
    !games && awaited(state),
    mayChooseGame === false &&
      element("p", { class: "quiet" }, "This address follows one game and its rematches."),
    games && unsettled(state, games),
    otherGames(
      state,
      "Go back to an unfinished game",
      others.filter((each) => !each.isOver),
    ),
    games?.files && sendingAndBringing(state, games.files),
    hasDebts &&
      element(
        "section",
        {},
        element("h2", { class: "heading" }, "Debts"),
        debtList(state, debts, true),
      ),
    otherGames(
      state,
      "Finished games",
      others.filter((each) => each.isOver),
    ),
  );
}

/**
 * @param {State} state
 * @param {Games} games
 */
function unsettled(state, { disagreements, debts }) {
  const questions = [
    ...disagreements.map((each) => choiceOfVersions(state, each)),
    ...debts.doubts.map((each) => paymentInDoubt(state, each)),
  ];
  if (questions.length === 0) return null;
  const heading = element("h2", { class: "heading" }, "To settle");
  return element("section", { id: "unsettled", class: "stack" }, heading, ...questions);
}

/**
 * @param {State} state
 * @param {Disagreement} disagreement
 */
function choiceOfVersions(state, { key, words, versions }) {
  const seen = versions.map((version) => version.meaning);
  const buttons = versions.map(({ meaning, words: facts }, at) => {
    const heading = element("b", {}, `Keep version ${at + 1}`);
    const counts = at === 0 && element("small", {}, " counts for now");
    return button(
      [heading, counts, " ", element("span", {}, ...prose(facts))],
      (now) => asked(now, "choose", NOWHERE, { key, meaning, seen }),
      {
        class: "choice version",
        "data-means": `${key} ${meaning}`,
        ...busy(isSending(state, "choose")),
      },
    );
  });
  return question(words, ...buttons);
}

/** @param {string} [look] */
export function newGameButton(look) {
  return button("New game", (now) => opened(now, { name: "new" }), { class: look });
}

/**
 * @param {State} state
 * @param {Game} game
 */
export function ending(state, game) {
  if (state.asking !== "end") return button("End game", (now) => ({ ...now, asking: "end" }));
  return question(
    "End this game now? Whoever is ahead wins.",
    button("Yes, end the game", (now) => asked(now, "end", whereIn(game)), {
      "data-means": JSON.stringify([game.round.id, game.totals]),
      ...busy(isSending(state, "end")),
    }),
    button("No, wait", (now) => ({ ...now, asking: "" })),
  );
}

/**
 * @param {State} state
 * @param {string} words
 * @param {Games["others"]} games
 */
function otherGames(state, words, games) {
  if (games.length === 0) return null;
  const buttons = games.map((each) =>
    button(
      [element("b", {}, each.title), " ", element("span", {}, ...prose(each.state))],
      (now) => asked(now, "resume", whereNow(state), { key: each.key }),
      { class: "choice", "data-means": each.key, ...busy(isSending(state, "resume")) },
    ),
  );
  const heading = element("h2", { class: "heading" }, words);
  return element("section", { class: "stack" }, heading, ...buttons);
}
