// Starts the referee's web worker, or says why it has not started.

import { current, watch } from "../store.js";
import { keepOnThisPhone } from "./keeping.js";
import { OUR_DATABASE } from "./shared_games.js";
import { tellOfFailure } from "./telling.js";

/** @import {Claim, Start} from "./calls.js" */

const PATIENCE = 90000; // milliseconds with no progress
const NOT_FETCHED =
  "The referee could not be fetched. Your games and cards are kept. Find a network, and try again.";
const NOT_RUNNING =
  "The referee could not run. Your games and cards are kept. Close other tabs and apps, and try again.";
const TOO_SLOW =
  "The referee has still not started. Your games and cards are kept. Wait, or try again.";

/**
 * After a failure no request is answered, so they all stay in the outbox for the next try.
 * @param {Claim} claim
 */
export async function startReferee(claim) {
  const stopTiming = tellIfStuck();
  await keepOnThisPhone();
  const { pyodide, python } = document.getElementById("main")?.dataset ?? {};
  const worker = new Worker(new URL("workers/referee.js", import.meta.url), { type: "module" });
  const fail = () => {
    stopTiming();
    worker.terminate();
    tellOfFailure(current().device?.offline === "ready" ? NOT_RUNNING : NOT_FETCHED);
  };
  worker.onerror = fail;
  worker.onmessage = ({ data: hasStarted }) => {
    if (!hasStarted) return fail();
    stopTiming();
    tellOfFailure("");
  };
  /** @type {Start} */
  const start = {
    pyodide: new URL(`${pyodide}/`, location.href).href,
    python: new URL(`${python}`, location.href).href,
    database: OUR_DATABASE,
    claim,
  };
  worker.postMessage(start);
  return worker;
}

/** For whatever neither ends nor fails. It gives the way to stop it. */
function tellIfStuck() {
  let isTiming = true;
  let timer = setTimeout(tellOfFailure, PATIENCE, TOO_SLOW);
  watch(({ device }, before) => {
    if (!isTiming || device?.percent === before.device?.percent) return;
    clearTimeout(timer);
    timer = setTimeout(tellOfFailure, PATIENCE, TOO_SLOW);
  });
  return () => {
    isTiming = false;
    clearTimeout(timer);
  };
}
