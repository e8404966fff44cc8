// Correcting a player's name.

import { element, field, form, select } from "../elements.js";
import { asked, isSending, whereNow } from "../requests.js";
import { askedFirst, awaited, bar } from "./frame.js";
import { undoLine } from "./undo_line.js";

/** @import {Organiser} from "../types/club.js" */
/** @import {Renaming} from "../types/games.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Organiser} night
 */
export function organisersRenameScreen(state, { people }) {
  const words = "The name changes in every game and payment, and on the player's phone.";
  return renameScreen(state, { people, words, undo: null });
}

/**
 * @param {State} state
 * @param {Renaming | undefined} renaming
 */
export function renameScreen(state, renaming) {
  return element(
    "main",
    { id: "rename", "data-about": "rename" },
    element("header", {}, bar("Rename")),
    renaming ? element("p", {}, renaming.words) : awaited(state),
    renaming && namesForm(renaming.people),
    askedFirst(state, "rename", "Yes, they are one person", "No"),
    renaming?.undo && undoLine(state, "unrename", renaming.undo),
  );
}

/** @param {string[]} people */
function namesForm(people) {
  const choices = people.map((name) => /** @type {const} */ ([name, name]));
  const who = select({ name: "old", required: true }, [["", "Choose a player"], ...choices], "");
  const box = element("input", { name: "new", autocomplete: "off", required: true, dir: "auto" });
  return form(
    "Rename",
    (now, names) =>
      isSending(now, "rename")
        ? now
        : asked({ ...now, held: null }, "rename", whereNow(now), names),
    field("Who", who),
    field("New name", box),
  );
}
