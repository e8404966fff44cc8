// Tells the person how the opening is going.

import { update } from "../store.js";

/** @import {Device} from "../types/device.js" */

/** @param {Partial<Device>} changes */
export function tell(changes) {
  update((state) => ({ ...state, device: state.device && { ...state.device, ...changes } }));
}

/**
 * opening.js shows it above every screen, with Try again.
 * @param {string} words none, to take it away
 */
export function tellOfFailure(words) {
  dispatchEvent(new CustomEvent("failure", { detail: words }));
  tell({ hasFailed: words !== "" });
}
