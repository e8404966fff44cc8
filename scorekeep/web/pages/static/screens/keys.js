// The parts of a keypad: the cards so far, what they come to, and the keys.

import { button, element, prose, tappable } from "../elements.js";
import {
  END_OF_MELD,
  turnedTo,
  withKey,
  withKeyDeleted,
  withMeldEnded,
  withSign,
  withSignChanged,
} from "../pad.js";
import { previewWanted } from "../preview.js";

/** @import {Pad, Side} from "../types/pad.js" */
/** @import {Game} from "../types/round.js" */
/** @import {Change, State} from "../types/state.js" */
/** @typedef {(edit: (pad: Pad) => Pad) => Change} Editor It says whose keypad a key changes. */

const MOST_LARGE_KEYS = 20;

/**
 * @param {Game} game
 * @param {Pad} pad
 * @param {Editor} editing
 * @param {Side} side
 * @param {string} heading
 */
export function tappedCards(game, pad, editing, side, heading) {
  const labels = new Map(game.keys);
  const cards = pad[side].map((key, at) => {
    const label = labels.get(key) ?? "";
    const kind = /^[♠♥♦♣]$/.test(label) ? "chip suit" : "chip";
    const attributes = {
      class: key === END_OF_MELD ? "gap" : kind + colourOf(label),
      role: "option",
      "aria-selected": String(pad.side === side && pad.at === at + 1),
      "aria-label": label || "end of meld",
    };
    const select = editing((now) => ({ ...now, side, at: Math.min(at + 1, now[side].length) }));
    return tappable(element("span", attributes, label), select);
  });
  return element(
    "div",
    { class: pad.side === side ? "side active" : "side" },
    element("h2", {}, heading),
    element("div", { role: "listbox", "aria-label": heading }, ...cards),
  );
}

/**
 * What the referee makes of the taps. An answer about earlier taps stays only for an instant.
 * @param {State} state
 */
export function working(state) {
  if (!state.understood) return null;
  const { lines, total, faults, remarks } = state.understood.preview;
  const amounts = lines.flatMap(([label, points]) => [
    element("span", {}, `${label} = `, element("b", {}, String(points))),
    " ",
  ]);
  return element(
    "div",
    { class: state.understood.about === previewWanted(state) ? "working" : "working stale" },
    element("p", { class: "melds" }, ...amounts),
    element("p", { class: "sum" }, total),
    ...faults.map((fault) => element("p", { class: "why" }, ...prose(fault))),
    ...remarks.map((remark) => element("p", {}, remark)),
  );
}

/**
 * @param {Game} game
 * @param {Editor} editing
 */
export function cardKeys(game, editing) {
  const faces = game.keys.map(([key, label]) => face(key, label, editing));
  return element("div", { class: faces.length > MOST_LARGE_KEYS ? "keys many" : "keys" }, ...faces);
}

/**
 * @param {Pad} pad
 * @param {Editor} editing
 */
export function editingKeys(pad, editing) {
  const isInHand = pad.side === "hand";
  const turn = editing((now) => turnedTo(now, isInHand ? "melds" : "hand"));
  return row(
    button("End meld", editing(withMeldEnded), { disabled: pad.side !== "melds" }),
    button("Hand", turn, { "aria-pressed": String(isInHand) }),
    button("Delete", editing(withKeyDeleted)),
  );
}

/** @param {Editor} editing */
export function digitKeys(editing) {
  const digits = (/** @type {string} */ all) => [...all].map((each) => face(each, each, editing));
  const plus = editing((pad) => withSign(pad, "+"));
  const minus = editing((pad) => withSign(pad, "-"));
  return element(
    "div",
    { class: "keys digits" },
    ...digits("123"),
    button("+", plus, { class: "sign" }),
    ...digits("456789"),
    button("−", minus, { class: "sign" }),
    button("±", editing(withSignChanged)),
    ...digits("0"),
    button("Delete", editing(withKeyDeleted)),
  );
}

/** @param {import("../elements.js").Child[]} buttons */
export function row(...buttons) {
  return element("div", { class: "row" }, ...buttons);
}

/**
 * @param {string} key
 * @param {string} label
 * @param {Editor} editing
 */
function face(key, label, editing) {
  const press = editing((pad) => withKey(pad, key));
  return button(label, press, { class: `face${colourOf(label)}`, "data-key": key });
}

/** @param {string} label */
export function colourOf(label) {
  return /[♥♦]/.test(label) ? " red" : "";
}
