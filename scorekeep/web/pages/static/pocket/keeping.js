// Keeps the pocket edition on this phone, so that it opens with no network.

import { update } from "../store.js";

/** @import {Device} from "../types/device.js" */

/** @param {Partial<Device>} changes */
export function tell(changes) {
  update((state) => ({ ...state, device: state.device && { ...state.device, ...changes } }));
}

/** It ends once the files are kept, or cannot be. After the first visit, that is at once. */
export async function keepOnThisPhone() {
  const workers = navigator.serviceWorker;
  navigator.storage?.persist?.();
  if (workers?.controller) {
    tell({ offline: "ready" });
    // A new edition is fetched in the background. With no network there is nothing to do.
    workers.ready.then((registration) => registration.update()).catch(() => {});
    return;
  }
  try {
    workers.onmessage = ({ data }) => tell({ percent: data.percent });
    await installed(await workers.register("offline.js"));
    tell({ offline: "ready" });
  } catch {
    tell({ offline: "refused" });
  }
}

/** @param {ServiceWorkerRegistration} registration */
function installed(registration) {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return new Promise((resolve, reject) => {
    const look = () => {
      if (worker?.state === "activated") resolve(null);
      else if (!worker || worker.state === "redundant") reject(new Error("It was not installed."));
    };
    worker?.addEventListener("statechange", look);
    look();
  });
}
