// What each key does to a keypad. It only collects taps: what they mean is for the referee to say.

/** @import {Pad, Side, Taps} from "./types/pad.js" */
/** @import {Seat} from "./types/round.js" */

export const END_OF_MELD = ",";
/** @type {Pad} */
export const BLANK = { melds: [], hand: [], typed: "", side: "melds", at: 0 };
const LONGEST_SUM = 60;
const LAST_SIGN = /[-+]$/;

/**
 * @param {Seat["taps"]} taps
 * @returns {Pad}
 */
export function padWith({ melds, hand, points }) {
  if (points === null) return { melds, hand, typed: "", side: "melds", at: melds.length };
  return { melds, hand, typed: String(points), side: "points", at: 0 };
}

/**
 * @param {Pad} pad
 * @returns {Taps}
 */
export function tapsOf({ side, melds, hand, typed }) {
  return side === "points" ? { points: typed.replace(LAST_SIGN, "") } : { melds, hand };
}

/** @param {Pad} pad */
export function isBlank(pad) {
  if (pad.side === "points") return !/\d/.test(pad.typed);
  return pad.melds.length === 0 && pad.hand.length === 0;
}

/**
 * @param {Pad} pad
 * @param {Side | "points"} side
 * @returns {Pad}
 */
export function turnedTo(pad, side) {
  return { ...pad, side, at: side === "points" ? 0 : pad[side].length };
}

/**
 * @param {Pad} pad
 * @param {string} key a card, a suit or a digit
 * @returns {Pad}
 */
export function withKey(pad, key) {
  if (pad.side === "points") return { ...pad, typed: (pad.typed + key).slice(0, LONGEST_SUM) };
  const keys = pad[pad.side];
  return {
    ...pad,
    [pad.side]: [...keys.slice(0, pad.at), key, ...keys.slice(pad.at)],
    at: pad.at + 1,
  };
}

/** @param {Pad} pad */
export function withMeldEnded(pad) {
  const followsACard = pad.at > 0 && pad.melds[pad.at - 1] !== END_OF_MELD;
  return pad.side === "melds" && followsACard ? withKey(pad, END_OF_MELD) : pad;
}

/**
 * A sign takes the place of one that was tapped just before it.
 * @param {Pad} pad
 * @param {"+" | "-"} sign
 */
export function withSign(pad, sign) {
  return withKey({ ...pad, typed: pad.typed.replace(LAST_SIGN, "") }, sign);
}

/**
 * In a sum, it is the sign of the last number.
 * @param {Pad} pad
 * @returns {Pad}
 */
export function withSignChanged(pad) {
  const typed = pad.typed.replace(/([-+]?)(\d*)$/, (_, sign, digits) =>
    sign === "-" ? `+${digits}` : `-${digits}`,
  );
  return { ...pad, typed: typed.replace(/^\+/, "") };
}

/**
 * @param {Pad} pad
 * @returns {Pad}
 */
export function withKeyDeleted(pad) {
  if (pad.side === "points") return { ...pad, typed: pad.typed.slice(0, -1) };
  const keys = pad[pad.side];
  if (keys.length === 0) return turnedTo(pad, "melds");
  const at = Math.max(pad.at - 1, 0);
  return { ...pad, [pad.side]: [...keys.slice(0, at), ...keys.slice(pad.at)], at };
}
