// Taps and replies change one state value. Everything here follows from that value.

import { draw } from "./draw.js";
import { followHistory } from "./navigation.js";
import { keepInTouch } from "./outbox.js";
import { keepPreviewFresh } from "./preview.js";
import { refresh, watch } from "./store.js";

/** @param {import("./types/state.js").Transport} transport */
export function start(transport) {
  refresh();
  followHistory();
  watch(draw);
  keepPreviewFresh(transport);
  keepInTouch(transport);
  refresh();
}
