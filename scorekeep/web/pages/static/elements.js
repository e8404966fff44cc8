// Ways to make the page's elements. Text stays text: only `markup` reads html, from the referee.

import { update } from "./store.js";

/** @import {Game} from "./types/round.js" */
/** @import {Change, State} from "./types/state.js" */
/** @typedef {Node | string | false | null | undefined} Child Anything false is left out. */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const RIGHT_TO_LEFT = /([\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*)/;
const LONGEST_NAME = 40;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value === true) made.setAttribute(attribute, "");
    else if (value !== false && value !== undefined) made.setAttribute(attribute, String(value));
  }
  for (const child of children) if (child) made.append(child);
  return made;
}

/**
 * @template {HTMLElement} Part
 * @param {Part} part
 * @param {Change} change
 */
export function tappable(part, change) {
  part.onclick = () => act(change);
  return part;
}

/**
 * @param {string | Child[]} label
 * @param {Change} change
 * @param {Attributes} attributes
 */
export function button(label, change, attributes = {}) {
  const children = typeof label === "string" ? prose(label) : label;
  return tappable(element("button", { type: "button", ...attributes }, ...children), change);
}

/**
 * The attributes of a button whose request is still in the outbox.
 * @param {boolean} isBusy
 */
export function busy(isBusy) {
  return { disabled: isBusy, "aria-busy": isBusy && "true" };
}

/**
 * @template {HTMLInputElement | HTMLSelectElement} Box
 * @param {Box} box
 * @param {(value: string) => Change} change
 */
export function typeable(box, change) {
  box.oninput = (event) => update(change(/** @type {Box} */ (event.currentTarget).value));
  return box;
}

/**
 * @param {Attributes} attributes
 * @param {(readonly [value: string, label: string])[]} choices
 * @param {string} chosen
 */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) =>
    element(
      "option",
      { id: `${attributes.id ?? attributes.name} ${value}`, value, selected: value === chosen },
      label,
    ),
  );
  return element("select", attributes, ...options);
}

/**
 * @param {string} label
 * @param {HTMLElement} box
 * @param {string} [hint]
 */
export function field(label, box, hint) {
  box.setAttribute("aria-label", label);
  return element(
    "div",
    { class: "field", id: box.id ? `${box.id}-field` : undefined },
    element("label", {}, label, box),
    hint && element("small", {}, hint),
  );
}

/**
 * @param {string} buttonLabel
 * @param {(state: State, values: Record<string, string>) => State} change given the named boxes
 * @param {Child[]} fields
 */
export function form(buttonLabel, change, ...fields) {
  const made = element("form", { id: buttonLabel }, ...fields, element("button", {}, buttonLabel));
  made.onsubmit = (event) => {
    event.preventDefault();
    const shown = /** @type {HTMLFormElement} */ (event.currentTarget);
    const values = [...new FormData(shown)].map(([name, value]) => [name, String(value).trim()]);
    act((state) => change(state, Object.fromEntries(values)));
  };
  return made;
}

/**
 * A box for a name, with its button. It is empty again once the name has been taken.
 * @param {string} label
 * @param {string} buttonLabel
 * @param {(state: State, name: string) => State} change
 * @param {(typed: string) => Change} [whileTyping]
 */
export function nameForm(label, buttonLabel, change, whileTyping) {
  const box = element("input", {
    name: "player",
    maxlength: LONGEST_NAME,
    autocomplete: "off",
    required: true,
    dir: "auto",
  });
  const made = form(
    buttonLabel,
    (state, { player }) => (player ? change(state, player) : state),
    field(label, whileTyping ? typeable(box, whileTyping) : box),
  );
  // A listener stays with the form that is first put on the page, and runs after its handler.
  made.addEventListener("submit", () => made.reset());
  return made;
}

/**
 * @param {string} words
 * @param {Child[]} answers
 */
export function question(words, ...answers) {
  const heading = words && element("h2", {}, ...prose(words));
  return element("section", { class: "question" }, heading, ...answers);
}

/** @param {Child[]} children */
export function title(...children) {
  return element("h1", { tabindex: -1 }, ...children);
}

/** @param {string} name */
export function person(name) {
  return element("bdi", {}, name);
}

/**
 * A player's name where there is little room. The whole of it is then the title.
 * @param {Game} game
 * @param {string} name
 */
export function personInBrief(game, name) {
  const short = shortName(game, name);
  return element("bdi", { title: short !== name && name }, short);
}

/**
 * @param {Game} game
 * @param {string} name
 */
export function shortName(game, name) {
  return game.totals.find((player) => player.name === name)?.shortName ?? name;
}

/**
 * A name that is written from right to left would change places with a figure beside it.
 * @param {string} text
 */
export function prose(text) {
  return text.split(RIGHT_TO_LEFT).map((part, at) => (at % 2 ? person(part) : part));
}

/** @param {string} html */
export function markup(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * Whatever was said was about the last thing that was done.
 * @param {Change} change
 */
function act(change) {
  update((state) => change({ ...state, said: "" }));
}
