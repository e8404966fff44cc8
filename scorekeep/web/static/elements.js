// Ways to make the page's elements. Text stays text: only `markup` reads html, from the referee.

import { update } from "./store.js";

/** @import {Change, State} from "./types.js" */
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
 * A box for a name, with its button.
 * @param {string} label
 * @param {string} buttonLabel
 * @param {(state: State, name: string) => State} change
 */
export function nameForm(label, buttonLabel, change) {
  const box = { maxlength: LONGEST_NAME, autocomplete: "off", required: true, dir: "auto" };
  const form = element(
    "form",
    {},
    element("label", {}, label, element("input", box)),
    element("button", {}, buttonLabel),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const shown = /** @type {HTMLFormElement} */ (event.currentTarget);
    const typed = shown.querySelector("input")?.value.trim();
    if (typed) act((state) => change(state, typed));
  };
  return form;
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
