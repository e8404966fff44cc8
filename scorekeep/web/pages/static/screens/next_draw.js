// Drawing the tables. A draw is only shown, and can be changed, until it is started.

import {
  busy,
  button,
  element,
  field,
  person,
  prose,
  question,
  select,
  typeable,
} from "../elements.js";
import { asked, isSending, NOWHERE } from "../requests.js";
import { row } from "./keys.js";
import { chosenKind, kindButtons, ruleBoxes, rulesChosen, setting } from "./setup.js";

/** @import {Organiser, Proposal} from "../types/club.js" */
/** @import {Kind, Setup} from "../types/games.js" */
/** @import {Change, State} from "../types/state.js" */

/**
 * @param {State} state
 * @param {Organiser} night
 */
export function nextDraw(state, night) {
  const { setup } = state;
  const kind = chosenKind(setup, night.choices);
  const { proposal } = setup;
  const isStillRight =
    proposal?.seen === night.token && String(proposal.free) === String(night.free);
  const shown = isStillRight ? proposal : null;
  const drawButton = (/** @type {string} */ label, /** @type {string} */ by) =>
    button(label, drawn(setup, kind, by, shown), {
      class: by === "repeats" && !shown ? "main" : undefined,
      ...busy(isSending(state, "draw")),
    });
  return [
    kindButtons(night.choices.kinds, kind),
    ...(kind ? [sizeBox(setup, kind), ...ruleBoxes(state, kind)] : []),
    drawButton("Draw", "repeats"),
    night.tables.length > 0 &&
      row(drawButton("By standing", "standing"), drawButton("Final", "final")),
    kind && shown && proposed(state, kind, shown),
  ];
}

/**
 * @param {Setup} setup
 * @param {Kind} kind
 */
function sizeBox(setup, { sizes }) {
  if (sizes.length < 2) return null;
  const choices = sizes.map((size) => /** @type {const} */ ([String(size), String(size)]));
  const box = select({ id: "size" }, [["", "as before, or else 4"], ...choices], setup.size);
  return field(
    "The most at a table",
    typeable(box, (size) => setting({ size })),
  );
}

/**
 * @param {Setup} setup
 * @param {Kind | undefined} kind
 * @param {string} by
 * @param {Proposal | null} shown asking again gives another draw
 * @returns {Change}
 */
function drawn(setup, kind, by, shown) {
  if (!kind) return (now) => ({ ...now, said: "Pick a game first." });
  const size = kind.sizes.length > 1 ? Number(setup.size) : 0;
  const seed = shown?.by === by ? Date.now() : 0;
  const details = { ...rulesChosen(setup, kind), by, size, seed };
  // The old draw goes, so the new one is scrolled to, and a refusal leaves nothing to start.
  return (now) => asked(setting({ proposal: null })(now), "draw", NOWHERE, details);
}

/**
 * @param {State} state
 * @param {Kind} kind
 * @param {Proposal} proposal
 */
function proposed(state, kind, proposal) {
  const { by, tables, sittingOut, seen, picked } = proposal;
  const reasons = [proposal.whySittingOut, proposal.leftOut].filter(Boolean);
  const seatButton = (/** @type {string} */ name) =>
    button([person(name)], setting({ proposal: withPicked(proposal, name) }), {
      "aria-label": `Swap ${name}`,
      "aria-pressed": String(name === picked),
      "data-means": `${name} ${name === picked}`,
    });
  const group = (/** @type {string} */ heading, /** @type {string[]} */ names) => [
    element("h3", {}, heading),
    element("div", { class: "names" }, ...names.map(seatButton)),
  ];
  const details = { ...rulesChosen(state.setup, kind), by, tables, sittingOut, seen };
  return question(
    by === "final" ? `The final: ${proposal.title}` : proposal.title,
    ...proposal.warnings.map((warning) => element("p", { class: "remark fault" }, warning)),
    ...tables.flatMap((names, at) => group(`Table ${proposal.numbers[at]}`, names)),
    ...(sittingOut.length > 0 ? group("Sitting out", sittingOut) : []),
    ...reasons.map((reason) => element("p", { class: "remark" }, ...prose(reason))),
    element(
      "p",
      { class: "quiet" },
      "The first at each table deals. Tap two players to swap them.",
    ),
    button("Start", (now) => asked(now, "start", NOWHERE, details), {
      class: "main",
      "data-means": JSON.stringify(details),
      ...busy(isSending(state, "start")),
    }),
  );
}

/**
 * The first tap picks a player, and the second swaps them with another.
 * @param {Proposal} proposal
 * @param {string} name
 * @returns {Proposal}
 */
function withPicked(proposal, name) {
  const { picked } = proposal;
  if (!picked) return { ...proposal, picked: name };
  const places = new Map([
    [picked, name],
    [name, picked],
  ]);
  const isBenchChanged =
    proposal.sittingOut.includes(picked) !== proposal.sittingOut.includes(name);
  const swapped = (/** @type {string[]} */ names) => names.map((each) => places.get(each) ?? each);
  return {
    ...proposal,
    tables: proposal.tables.map(swapped),
    sittingOut: swapped(proposal.sittingOut),
    // The draw's reason was for someone who now has a seat.
    whySittingOut: isBenchChanged ? "" : proposal.whySittingOut,
    picked: "",
  };
}
