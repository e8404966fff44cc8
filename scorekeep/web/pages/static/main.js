// The entry page, with its referee on the scorekeeper's computer.

import { start } from "./app.js";
import { post, waitForChange } from "./http.js";

/** @import {Answer} from "./http.js" */
/** @import {Carried, Query} from "./types/state.js" */

/**
 * @param {string} path
 * @param {Query} query
 */
function addressOf(path, query) {
  const search = new URLSearchParams(query).toString();
  return `${location.pathname}/${path}${search ? "?" : ""}${search}`;
}

/**
 * @param {Answer} answer
 * @returns {Carried}
 */
function read({ link, tag, text }) {
  if (link !== "up") return { link };
  try {
    return { link, tag, value: text ? JSON.parse(text) : undefined };
  } catch {
    return { link: "lost" }; // a network's own page has answered, such as its login
  }
}

start({
  send: (action, body, query) => post(addressOf(action, query), body).then(read),
  changes: (query, since, signal) =>
    waitForChange(addressOf("view", query), since, signal).then(read),
});
