// Choosing a kind of game and its house rules.

import { button, element, field, select, typeable } from "../elements.js";
import { row } from "./keys.js";

/** @import {Kind, Rule, Setup} from "../types/games.js" */
/** @import {Change, State} from "../types/state.js" */

/**
 * A draw that is shown was made for the old choices, so it goes with them.
 * @param {Partial<Setup>} changes
 * @returns {Change}
 */
export function setting(changes) {
  return (now) => ({ ...now, setup: { ...now.setup, proposal: null, ...changes } });
}

/**
 * The kind that was picked here, or else the last that was played.
 * @param {Setup} setup
 * @param {{kinds: Kind[], lastKind: string}} choices
 */
export function chosenKind(setup, { kinds, lastKind }) {
  return kinds.find((kind) => kind.name === (setup.kind || lastKind));
}

/**
 * @param {Kind[]} kinds
 * @param {Kind | undefined} chosen
 */
export function kindButtons(kinds, chosen) {
  const pick = (/** @type {Kind} */ kind) =>
    button(kind.title, setting({ kind: kind.name }), { "aria-pressed": String(kind === chosen) });
  return row(...kinds.map(pick));
}

/**
 * The usual rules, and any that the last game changed, are always in view.
 * @param {State} state
 * @param {Kind} kind
 */
export function ruleBoxes({ setup }, kind) {
  const isShown = (/** @type {Rule} */ rule) =>
    setup.showsAllRules || rule.isUsual || rule.isHouseRule;
  const more = element("input", {
    id: "more-rules",
    value: setup.moreRules,
    autocapitalize: "off",
  });
  return [
    ...kind.rules.filter(isShown).map((rule) => ruleBox(setup, kind, rule)),
    setup.showsAllRules
      ? field(
          "Card values",
          typeable(more, (moreRules) => setting({ moreRules })),
          "as in value.7=7 value.QS=50",
        )
      : button("Other house rules", setting({ showsAllRules: true }), { class: "plain" }),
  ];
}

/**
 * What a request says about the game and its rules.
 * @param {Setup} setup
 * @param {Kind} kind
 */
export function rulesChosen(setup, kind) {
  const rules = kind.rules.map((rule) => [rule.key, ruleValue(setup, kind, rule)]);
  return { kind: kind.name, rules: Object.fromEntries(rules), moreRules: setup.moreRules };
}

/**
 * @param {Setup} setup
 * @param {Kind} kind
 * @param {Rule} rule
 */
function ruleBox(setup, kind, rule) {
  const id = `${kind.name}-${rule.key}`;
  const value = ruleValue(setup, kind, rule);
  const choices = rule.choices.map((choice) => /** @type {const} */ ([choice, choice]));
  const box =
    choices.length > 0
      ? select({ id }, choices, value)
      : element("input", { id, value, inputmode: rule.isNumber && "numeric", autocomplete: "off" });
  const change = (/** @type {string} */ typed) => (/** @type {State} */ now) =>
    setting({ rules: { ...now.setup.rules, [id]: typed } })(now);
  return field(rule.label, typeable(box, change), rule.meaning);
}

/**
 * @param {Setup} setup
 * @param {Kind} kind
 * @param {Rule} rule
 */
function ruleValue(setup, kind, rule) {
  return setup.rules[`${kind.name}-${rule.key}`] ?? rule.value;
}
