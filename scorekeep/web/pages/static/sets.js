// What each key of the grid does to a keypad. The game says what the keys are, and the referee
// says what the sets come to.

import { END_OF_MELD } from "./pad.js";

/** @import {Grid, GridRow, Pad} from "./types/pad.js" */

const MOST_UNDONE = 30;

/**
 * The laid cards, set by set. Cards that were tapped one by one may have nothing between their
 * sets, so a card of another row begins a set too.
 * @param {Grid} grid
 * @param {Pad} pad
 */
export function setsOf(grid, pad) {
  /** @type {string[][]} */
  const sets = [[]];
  for (const key of pad.melds) {
    const last = sets[sets.length - 1];
    const other = last.find((each) => !isWild(grid, each));
    const fits = !other || isWild(grid, key) || rowOf(grid, other) === rowOf(grid, key);
    if (key === END_OF_MELD) sets.push([]);
    else if (fits) last.push(key);
    else sets.push([key]);
  }
  return sets.filter((set) => set.length > 0);
}

/**
 * What is laid in one row: the cards of its rank, and the wild cards that are with them.
 * @param {Grid} grid
 * @param {string[][]} sets
 * @param {GridRow} row
 */
export function laidIn(grid, sets, row) {
  const cards = sets.filter((set) => rowOfSet(grid, set) === row).flat();
  return {
    own: cards.filter((key) => rowOf(grid, key) === row),
    wilds: cards.filter((key) => rowOf(grid, key) !== row),
  };
}

/**
 * Another size corrects the row's set, and the same size takes it out.
 * @param {Grid} grid
 * @param {Pad} pad
 * @param {GridRow} row
 * @param {number} size
 */
export function withSize(grid, pad, row, size) {
  const { own, wilds } = laidIn(grid, setsOf(grid, pad), row);
  if (own.length === size) return withRow(grid, pad, row, []);
  const named = own.filter((key) => key !== row.plain);
  const resized = [...named, ...Array(size).fill(row.plain)].slice(0, size);
  return withRow(grid, pad, row, [...resized, ...wilds]);
}

/**
 * @param {Grid} grid
 * @param {Pad} pad
 * @param {GridRow} row
 */
export function withWild(grid, pad, row) {
  const { own, wilds } = laidIn(grid, setsOf(grid, pad), row);
  return withRow(grid, pad, row, [...own, ...wilds, grid.wild]);
}

/**
 * One more of the row's cards is this one. After the last that the deck has, none is.
 * @param {Grid} grid
 * @param {Pad} pad
 * @param {GridRow} row
 * @param {string} named
 */
export function withNamed(grid, pad, row, named) {
  const sets = setsOf(grid, pad);
  if (pad.melds.filter((key) => key === named).length >= grid.copies) {
    const plain = sets.map((set) => set.map((key) => (key === named ? row.plain : key)));
    return withSets(pad, plain);
  }
  const set = sets.find((each) => each.includes(row.plain));
  if (set) {
    set[set.indexOf(row.plain)] = named;
    return withSets(pad, sets);
  }
  const { own, wilds } = laidIn(grid, sets, row);
  return withRow(grid, pad, row, [named, ...own, ...wilds]);
}

/**
 * @param {Grid} grid
 * @param {Pad} pad
 * @param {number} at
 */
export function withoutSet(grid, pad, at) {
  const others = setsOf(grid, pad).filter((_, each) => each !== at);
  return withSets(pad, others);
}

/**
 * @param {Pad} pad
 * @returns {Pad}
 */
export function withTapUndone(pad) {
  const earlier = pad.earlier ?? [];
  return { ...pad, melds: earlier.at(-1) ?? pad.melds, earlier: earlier.slice(0, -1) };
}

/**
 * The row's set keeps its place among the others.
 * @param {Grid} grid
 * @param {Pad} pad
 * @param {GridRow} row
 * @param {string[]} cards
 */
function withRow(grid, pad, row, cards) {
  const sets = setsOf(grid, pad);
  const at = sets.findIndex((set) => rowOfSet(grid, set) === row);
  const others = sets.filter((set) => rowOfSet(grid, set) !== row);
  if (cards.length > 0) others.splice(at < 0 ? others.length : at, 0, cards);
  return withSets(pad, others);
}

/**
 * @param {Pad} pad
 * @param {string[][]} sets
 * @returns {Pad}
 */
function withSets(pad, sets) {
  const melds = sets.flatMap((set) => [END_OF_MELD, ...set]).slice(1);
  return { ...pad, melds, earlier: [...(pad.earlier ?? []), pad.melds].slice(-MOST_UNDONE) };
}

/**
 * @param {Grid} grid
 * @param {string[]} set
 */
function rowOfSet(grid, set) {
  return rowOf(grid, set.find((key) => !isWild(grid, key)) ?? grid.wild);
}

/**
 * @param {Grid} grid
 * @param {string} key
 */
function rowOf(grid, key) {
  return grid.rows.find((row) => row.plain === key || row.named.includes(key));
}

/**
 * @param {Grid} grid
 * @param {string} key
 */
function isWild(grid, key) {
  return rowOf(grid, key)?.plain === grid.wild;
}
