// Keeps the pocket edition on this phone, so that it opens with no network.

import { tell } from "./telling.js";

const OUR_WORKER = new URL("offline.js", location.href).href;

/** It ends once all the files are kept, or cannot be. */
export async function keepOnThisPhone() {
  const workers = navigator.serviceWorker;
  navigator.storage?.persist?.();
  try {
    workers.onmessage = ({ data }) => {
      if (data?.fetching === OUR_WORKER) tell({ offline: "fetching", percent: data.percent });
    };
    const isWhole = await madeWhole(await ourRegistration());
    tell({ offline: isWhole ? "ready" : "refused" });
  } catch {
    tell({ offline: "refused" });
  }
  if (workers) workers.onmessage = null;
}

/** The worker that is in control may be another site's, on the same origin. */
async function ourRegistration() {
  const found = await navigator.serviceWorker.getRegistration();
  if (found?.active?.scriptURL === OUR_WORKER) {
    // A new edition is fetched in the background. With no network there is nothing to do.
    found.update().catch(() => {});
    return found;
  }
  tell({ offline: "fetching" });
  const registration = await navigator.serviceWorker.register(OUR_WORKER);
  await installed(registration);
  return registration;
}

/** @param {ServiceWorkerRegistration} registration */
function installed(registration) {
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  return new Promise((resolve, reject) => {
    const look = () => {
      if (worker?.state === "activated") resolve(null);
      else if (!worker || worker.state === "redundant") reject(new Error("It was not installed."));
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}

/**
 * Has the worker look for each of its files, and fetch those that are gone.
 * @param {ServiceWorkerRegistration} registration
 * @returns {Promise<boolean>}
 */
function madeWhole(registration) {
  return new Promise((resolve) => {
    const ask = () => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = ({ data }) => resolve(data);
      registration.active?.postMessage("check", [port2]);
    };
    // A new edition may take over before the one that was asked has answered.
    navigator.serviceWorker.addEventListener("controllerchange", ask, { once: true });
    ask();
  });
}
