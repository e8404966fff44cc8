// "Did you mean South?", wherever a name is typed.

import { button, element, question } from "../elements.js";
import { nameSettled } from "../names.js";

/** @import {Setup} from "../types/games.js" */

/** @param {Setup["doubts"]} doubts */
export function nameQuestions(doubts) {
  return doubts.map((doubt) => {
    const answers = doubt.answers.map(({ label, name }) =>
      button(label, (now) => nameSettled(now, doubt, name), {
        "data-means": `${doubt.name} is ${name}`,
      }),
    );
    return element(
      "div",
      { class: "name-doubt", role: "alert" },
      question(doubt.words, ...answers),
    );
  });
}
