// A round's entries, the questions about them, and the button that saves them.

import {
  entryOnItsWay,
  hasUnsentTaps,
  keyOf,
  placeOf,
  withDraft,
  withKeypadOpened,
} from "../drafts.js";
import { busy, button, element, person, prose, question } from "../elements.js";
import {
  answered,
  isSaveOf,
  isSending,
  saved,
  seatsWithUnsentTaps,
  versionsSeen,
  whereIn,
} from "../requests.js";
import { phonesTapping } from "../tapping.js";

/** @import {Game, Question, Round, Seat} from "../types/round.js" */
/** @import {Change, State} from "../types/state.js" */

// Rows that change places get each other's cards, so one's own goes first only in a long list.
const MOST_SEATS_AT_A_GLANCE = 3;

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
export function seats(state, game, round) {
  const isOwn = (/** @type {Seat} */ seat) =>
    seat.id === state.ownSeat?.player || seat.name === state.me;
  // The pocket edition's one phone is everybody's.
  const keepsItsOrder = state.device || round.seats.length <= MOST_SEATS_AT_A_GLANCE;
  const own = keepsItsOrder ? [] : round.seats.filter(isOwn);
  const ownFirst = [...own, ...round.seats.filter((seat) => !own.includes(seat))];
  const buttons = ownFirst.map((seat) => {
    const place = placeOf(game, round, seat.id);
    const isOnItsWay = entryOnItsWay(state, place) !== undefined;
    const isEntering = phonesTapping(state, game, round, seat).length > 0;
    const label = [
      element("b", {}, person(seat.name)),
      " ",
      element("span", {}, isOnItsWay ? "Handing it in…" : summaryOf(seat, isEntering)),
      hasUnsentTaps(state, place, seat) && element("small", {}, " changed here, not handed in"),
    ];
    return button(label, (now) => withKeypadOpened(now, place), {
      class: seat.versions.length > 0 && !isOnItsWay ? "seat in" : "seat",
      "data-means": keyOf(place),
    });
  });
  return element("div", { id: "players" }, ...buttons);
}

/**
 * @param {Seat} seat
 * @param {boolean} isEntering
 */
function summaryOf({ summary, versions }, isEntering) {
  if (versions.length === 0) return isEntering ? "entering…" : `${summary} · tap to enter`;
  return isEntering ? `${summary} · entering…` : summary;
}

/**
 * What would go uncounted if the game were ended now.
 * @param {State} state
 * @param {Game} game
 */
export function aboutOpenEntries(state, game) {
  const { round } = game;
  const begun = round.seats.filter((seat) => {
    const place = placeOf(game, round, seat.id);
    const isHere = hasUnsentTaps(state, place, seat) || entryOnItsWay(state, place);
    return isHere || seat.versions.length > 0 || phonesTapping(state, game, round, seat).length > 0;
  });
  if (begun.length === 0) return null;
  const words = `Round ${round.number} is not saved, so the cards entered for ${namesOf(begun)} will not count.`;
  return element("p", { class: "remark fault" }, ...prose(words));
}

/** @param {Seat[]} some */
function namesOf(some) {
  return new Intl.ListFormat("en-GB").format(some.map((seat) => seat.name));
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
export function queries(state, game, round) {
  return [
    ...round.faults.map((fault) => element("p", { class: "remark fault" }, ...prose(fault))),
    ...round.questions.map((each) => refereesQuestion(state, game, round, each)),
    state.asking === "unsent" && aboutUnsentTaps(state, game, round),
    state.asking === "fault" && aboutFaults(round),
    state.asking === "entering" && aboutThoseEntering(state, game, round),
    state.asking === "waiting" && aboutMissingEntries(state, game, round),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
export function saveButton(state, game, round) {
  const save = button("Save round", (now) => saved({ ...now, passedOver: [] }, game, round), {
    id: "save",
    class: "main",
    ...meaning("save", state, game, round),
    ...busy(state.outbox.some((request) => isSaveOf(request, whereIn(game, round)))),
  });
  return [round.namedCards && element("p", { id: "named" }, ...prose(round.namedCards)), save];
}

/**
 * A button that acts on the entries has a new meaning whenever one of them changes.
 * @param {string} words
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
function meaning(words, state, game, round) {
  return { "data-means": JSON.stringify([words, round.id, versionsSeen(state, game, round)]) };
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 * @param {Question} asked
 */
function refereesQuestion(state, game, round, asked) {
  const choices = asked.choices.map((words, choice) =>
    button(words, (now) => answered(now, game, round, asked, choice), {
      ...meaning(`${asked.words} ${words}`, state, game, round),
      ...busy(isSending(state, "answer")),
    }),
  );
  const suspects = round.seats.filter((seat) => asked.suspects.includes(seat.id));
  const needsAHint = !asked.player && suspects.length === 0;
  return question(
    asked.words,
    ...choices,
    ...suspects.map((seat) => openButton(game, round, seat)),
    needsAHint && element("p", { class: "quiet" }, "If not, tap a player to correct their cards."),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
function aboutUnsentTaps(state, game, round) {
  const [seat] = seatsWithUnsentTaps(state, game, round);
  if (!seat) return null;
  /** @type {Change} */
  const saveWithout = (now) =>
    saved(withDraft(now, placeOf(game, round, seat.id), null), game, round);
  return question(
    `${seat.name}'s cards were changed here, but not handed in.`,
    openButton(game, round, seat),
    button("Save without the change", saveWithout, meaning(seat.id, state, game, round)),
  );
}

/** @param {Round} round */
function aboutFaults({ faults, questions }) {
  if (faults.length === 0) return null;
  const remedy =
    questions.length > 0 ? "Answer the question first." : "Tap a player to correct their cards.";
  return question("The round can't be saved as it is.", element("p", {}, remedy));
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
function aboutThoseEntering(state, game, round) {
  const phonesAt = (/** @type {Seat} */ seat) => phonesTapping(state, game, round, seat);
  const entering = round.seats.filter((seat) => phonesAt(seat).length > 0);
  if (entering.length === 0) return null;
  const words = `${namesOf(entering)} ${entering.length > 1 ? "are" : "is"} still entering.`;
  const missing = entering.filter((seat) => seat.versions.length === 0);
  const wait = button("Wait", (now) => ({ ...now, asking: "" }));
  if (game.handCounts && missing.length > 0) return question(words, wait);
  const nothing = missing.map((seat) => seat.id);
  /** @type {Change} */
  const passOver = (now) =>
    saved({ ...now, passedOver: entering.flatMap(phonesAt) }, game, round, nothing);
  const cost = `If you don't wait, ${namesOf(missing)} will have laid nothing.`;
  return question(
    words,
    missing.length > 0 && element("p", {}, ...prose(cost)),
    wait,
    button("Save without waiting", passOver, meaning(words, state, game, round)),
  );
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {Round} round
 */
function aboutMissingEntries(state, game, round) {
  const missing = round.seats.filter((seat) => seat.versions.length === 0);
  if (missing.length === 0) return null;
  if (game.handCounts) {
    return question(round.waiting, ...missing.map((seat) => openButton(game, round, seat)));
  }
  const ids = missing.map((seat) => seat.id);
  const about = meaning(round.waiting, state, game, round);
  return question(
    round.waiting,
    button("Yes, they laid nothing", (now) => saved(now, game, round, ids), about),
    button("No, wait", (now) => ({ ...now, asking: "" })),
  );
}

/**
 * @param {Game} game
 * @param {Round} round
 * @param {Seat} seat
 */
function openButton(game, round, seat) {
  const open = (/** @type {State} */ now) => withKeypadOpened(now, placeOf(game, round, seat.id));
  return button(["Open ", person(seat.name), "'s cards"], open);
}
