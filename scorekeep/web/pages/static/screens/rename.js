// The organiser corrects a name, in every game.

import { element, field, form, select } from "../elements.js";
import { asked, NOWHERE } from "../requests.js";
import { askedFirst, bar } from "./frame.js";

/** @import {Organiser} from "../types/club.js" */
/** @import {State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Organiser} night
 */
export function renameScreen(state, { people }) {
  const choices = people.map((name) => /** @type {const} */ ([name, name]));
  const who = select({ name: "old", required: true }, [["", "Choose a player"], ...choices], "");
  const box = element("input", { name: "new", autocomplete: "off", required: true, dir: "auto" });
  const renaming = form(
    "Rename",
    (now, names) => asked({ ...now, held: null }, "rename", NOWHERE, names),
    field("Who", who),
    field("New name", box),
  );
  return element(
    "main",
    { id: "rename", "data-about": "rename" },
    element("header", {}, bar("Rename")),
    element("p", {}, "The name changes in every game and payment, and on the player's phone."),
    renaming,
    askedFirst(state, "rename", "Yes, they are one person", "No"),
  );
}
