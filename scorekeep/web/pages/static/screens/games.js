// Starting, ending and going back to games, and what they leave owing.

import { busy, button, element, prose, question } from "../elements.js";
import { opened } from "../navigation.js";
import { asked, isSending, NOWHERE, whereIn } from "../requests.js";
import { debtList, paymentInDoubt } from "./debts.js";
import { sendingAndBringing } from "./device.js";
import { aboutOpenEntries } from "./entries.js";
import { askedFirst, awaited, page } from "./frame.js";
import { gameButton, listButton } from "./lists.js";
import { undoLine } from "./undo_line.js";

/** @import {Disagreement, Games} from "../types/games.js" */
/** @import {Game} from "../types/round.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Games | undefined} games
 */
export function gamesScreen(state, games) {
  const { game, mayChooseGame } = state.view ?? {};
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
      element(
        "div",
        { class: "names" },
        (game || mayChooseGame) && button("Rename", (now) => opened(now, { name: "rename" })),
        game && games?.files && deleteButton(state, game),
      ),
      askedFirst(state, "delete", "Yes, delete the game", "No, keep it"),
      games?.deleted && undoLine(state, "undelete", games.deleted),
    ),
    !games && awaited(state),
    mayChooseGame === false &&
      element("p", { class: "quiet" }, "This address follows one game and its rematches."),
    games && unsettled(state, games),
    hasDebts &&
      element(
        "section",
        { class: "stack" },
        element("h2", { class: "heading" }, "Debts"),
        debtList(state, debts, true),
        debts.hasMorePaid && listButton("payments"),
      ),
    games && otherGames(state, "Go back to an unfinished game", games, "unfinished"),
    games?.files && sendingAndBringing(state, games.files),
    games && otherGames(state, "Finished games", games, "finished"),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 */
function deleteButton(state, game) {
  return button("Delete game", (now) => asked({ ...now, held: null }, "delete", whereIn(game)), {
    "data-means": game.id,
    ...busy(isSending(state, "delete")),
  });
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
    aboutOpenEntries(state, game),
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
 * @param {Games} games
 * @param {"unfinished" | "finished"} list
 */
function otherGames(state, words, { others, longLists }, list) {
  const games = others.filter((each) => each.isOver === (list === "finished"));
  if (games.length === 0) return null;
  return element(
    "section",
    { class: "stack" },
    element("h2", { class: "heading" }, words),
    ...games.map((each) => gameButton(state, each)),
    longLists.includes(list) && listButton(list),
  );
}
