// Each tab has its own copy of the files in memory, so only one tab at a time has the games.
// A hidden tab may be frozen, and unable to answer. So it gives up its claim as it is hidden.

import { STORAGE_KEY } from "../store.js";

/** @import {Claim} from "./calls.js" */

const IN_VIEW = `${STORAGE_KEY} in view`;
const GAMES = `${STORAGE_KEY} games`;

/**
 * Waits until this is the tab in view, and takes the games from any other.
 * It fails if the browser blocks storage, and with it locks.
 * @param {() => void} onLoss called when another tab has taken them in turn
 * @returns {Promise<Claim>}
 */
export async function takeTheGames(onLoss) {
  await becomeTheTabInView();
  await new Promise((resolve) => {
    const hold = () => {
      resolve(null);
      return new Promise(() => {});
    };
    navigator.locks.request(GAMES, { steal: true }, hold).catch(onLoss);
  });
  const { held } = await navigator.locks.query();
  return { name: GAMES, clientId: held?.find((lock) => lock.name === GAMES)?.clientId };
}

function becomeTheTabInView() {
  return new Promise((resolve, reject) => {
    let showing = new AbortController();
    const follow = () => {
      showing.abort();
      if (document.hidden) return;
      showing = new AbortController();
      const { signal } = showing;
      const holdUntilHidden = async () => {
        if (signal.aborted) return;
        resolve(null);
        await new Promise((letGo) => signal.addEventListener("abort", letGo));
      };
      navigator.locks.request(IN_VIEW, { signal }, holdUntilHidden).catch((error) => {
        if (!signal.aborted) reject(error);
      });
    };
    document.addEventListener("visibilitychange", follow);
    follow();
  });
}
