// The entry page, with its referee on this phone.

import { start } from "../app.js";
import { draw } from "../draw.js";
import { current, inStorage, STORAGE_KEY, update, watch } from "../store.js";
import { STORAGE_REFUSED } from "./calls.js";
import { runErrands } from "./errands.js";
import { inheritSharedGames } from "./shared_games.js";
import { startReferee } from "./starting.js";
import { takeTheGames } from "./tabs.js";
import { tell, tellOfFailure } from "./telling.js";
import { WorkerTransport } from "./transport.js";

const LAST_VIEW = `${STORAGE_KEY} view`;
const USUAL_WAIT = 1000; // milliseconds; after a reload, the old page lets go within this
const IN_ANOTHER_TAB = "The game is open in another tab. Close that one to go on here.";
const NOT_INHERITED =
  "This version could not copy your games into its storage. They are safe. " +
  "Make room on this phone, and try again.";

/** @param {string} notice */
function showOnly(notice) {
  draw({ ...current(), view: { notice } }, current());
}

/** The last score is shown at once, and cards can be tapped, while Python starts. */
function showLastView() {
  const view = inStorage((storage) => JSON.parse(storage.getItem(LAST_VIEW) ?? "null"));
  try {
    update((state) => ({ ...state, view }));
  } catch {
    update((state) => ({ ...state, view: null })); // an earlier edition's, which has another shape
  }
  watch((state, before) => {
    if (state.view === before.view) return;
    // The view of a failure would hide the last score.
    if (state.view?.mayChooseGame) {
      inStorage((storage) => storage.setItem(LAST_VIEW, JSON.stringify(state.view)));
    }
    if (state.device?.isStarting) tell({ isStarting: false });
  });
}

/** @returns {Promise<import("./calls.js").Claim | null>} nothing, once it has said why not */
async function openTheGames() {
  // A tab that has lost them begins again, and so waits until it is next in view.
  const claim = await takeTheGames(() => location.reload()).catch(() => null);
  if (!claim) {
    showOnly(STORAGE_REFUSED);
    return null;
  }
  try {
    await inheritSharedGames(inStorage((storage) => storage.getItem(LAST_VIEW)) !== null);
    return claim;
  } catch {
    showOnly("scorekeep");
    tellOfFailure(NOT_INHERITED);
    return null;
  }
}

const waiting = setTimeout(showOnly, USUAL_WAIT, IN_ANOTHER_TAB);
const claim = await openTheGames();
clearTimeout(waiting);
if (claim) {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  update((state) => ({
    ...state,
    device: {
      isStarting: true,
      hasFailed: false,
      offline: "checking",
      percent: 0,
      isInstalled,
      readyFile: null,
    },
  }));
  const transport = new WorkerTransport(startReferee(claim));
  start(transport);
  showLastView();
  runErrands(transport);
}
