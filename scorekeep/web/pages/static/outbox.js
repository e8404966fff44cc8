// Sends the outbox in order until each request is answered, and in between waits for changes.
// There is one request at a time, so an old view never follows a newer one.

import { pauseAfter } from "./http.js";
import { openTable } from "./navigation.js";
import { withReply, withView } from "./replies.js";
import { current, update, watch } from "./store.js";
import { tellOfTapping } from "./tapping.js";

/** @import {Link, Query, Request, State, Transport} from "./types/state.js" */

let wait = new AbortController(); // the present wait, for a change or for another try
let tag = ""; // of the view that is shown, if it came from a wait

/**
 * What the phone wants to be shown.
 * @param {State} state
 * @returns {Query}
 */
export function queryOf(state) {
  const { me, screens } = state;
  const table = openTable(state);
  const screen = screens.filter((each) => each.name !== "keypad").at(-1);
  return {
    ...(me && { player: me }),
    ...(table && { table }),
    ...(screen && { screen: screen.name }),
    ...(screen?.name === "saved" && { round: screen.round }),
    ...(screen?.name === "list" && { list: screen.list, page: String(screen.page) }),
  };
}

/** @param {Transport} transport */
export async function keepInTouch(transport) {
  tellOfTapping(transport);
  const wake = () => wait.abort();
  watch((state, before) => {
    if (errandOf(state) !== errandOf(before)) wake();
  });
  addEventListener("online", wake);
  addEventListener("offline", wake);
  document.addEventListener("visibilitychange", wake);

  for (let failures = 0; ; ) {
    wait = new AbortController();
    const [request] = current().outbox;
    if (!request && document.hidden) {
      await woken(); // a browser has only six connections for all its tabs
      continue;
    }
    const link = await (request ? send(transport, request) : hearOfAChange(transport));
    if (link !== current().link) update((state) => ({ ...state, link }));
    failures = link === "up" ? 0 : failures + 1;
    if (failures > 0) await woken(pauseAfter(failures));
  }
}

/** @param {State} state */
function errandOf(state) {
  return JSON.stringify([state.outbox[0]?.body.id, queryOf(state)]);
}

/**
 * @param {Transport} transport
 * @param {Request} request
 * @returns {Promise<Link>}
 */
async function send(transport, request) {
  const { link, value } = await transport.send(request.action, request.body, queryOf(current()));
  if (value) {
    tag = "";
    update((state) => withReply({ ...state, link }, request, value));
  }
  return link;
}

/**
 * @param {Transport} transport
 * @returns {Promise<Link>}
 */
async function hearOfAChange(transport) {
  const { signal } = wait;
  // After a lost link it asks for the whole view, so that it knows at once when it is back.
  const since = current().link === "up" ? tag : "";
  const answer = await transport.changes(queryOf(current()), since, signal);
  if (signal.aborted) return current().link;
  if (answer.value) {
    tag = answer.tag ?? "";
    update((state) => withView({ ...state, link: answer.link }, answer.value));
  }
  return answer.link;
}

/** @param {number} [longest] in milliseconds */
function woken(longest) {
  return new Promise((resolve) => {
    if (wait.signal.aborted) resolve(null);
    if (longest) setTimeout(resolve, longest);
    wait.signal.addEventListener("abort", resolve);
  });
}
