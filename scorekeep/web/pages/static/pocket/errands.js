// Sends and brings files. These need the person's tap, so they do not wait in the outbox.

import { queryOf } from "../outbox.js";
import { withView } from "../replies.js";
import { current, update, watch } from "../store.js";
import { tell } from "./telling.js";
import { read } from "./transport.js";

/** @import {Errand} from "../types/device.js" */
/** @import {Problem, State} from "../types/state.js" */
/** @import {WorkerTransport} from "./transport.js" */

const DOWNLOAD_TIME = 60000; // milliseconds for which a file stays ready to be saved
const NOT_SENT =
  "The share sheet did not take the file, and a download from the home screen may save nothing. " +
  "So this does not count as sent. Try again.";

/** @param {WorkerTransport} transport */
export function runErrands(transport) {
  watch(({ device, errand, outbox, screens }, before) => {
    // A file that waits for its tap must not be older than the games.
    const hasMovedOn =
      outbox.length > 0 || screens !== before.screens || errand?.action === "bring";
    if (device?.readyFile && hasMovedOn) {
      update((state) => ({ ...state, device: { ...device, readyFile: null }, report: [] }));
    }
  });
  watch(async ({ errand }, before) => {
    if (!errand || errand === before.errand) return;
    const { view, ...outcome } =
      errand.action === "bring"
        ? await bring(transport, errand)
        : { report: await send(transport, errand), view: null };
    transport.lookAgain();
    // The view is drawn with the report, or else what was brought would push that out of sight.
    update((state) => ({ ...(view ? withView(state, view) : state), errand: null, ...outcome }));
  });
}

/**
 * @param {WorkerTransport} transport
 * @param {Errand} errand
 * @returns {Promise<Pick<State, "report"> & Partial<State>>}
 */
async function bring(transport, errand) {
  const { files, answers } = errand;
  const whole = new Blob(files.map((file) => file.contents));
  const bytes = await whole.arrayBuffer().catch(() => null);
  if (!bytes) return { report: ["That could not be read. Save it to this phone first."] };
  const listing = JSON.stringify(files.map(({ name, contents }) => [name, contents.size]));
  const query = { ...queryOf(current()), files: listing, answers: JSON.stringify(answers) };
  const reply = read(await transport.call("POST", "bring", query, new Uint8Array(bytes)));
  if (reply.question) return { report: [], heldErrand: { errand, question: reply.question } };
  return { report: reply.report ?? messagesOf(reply), view: reply.view };
}

/**
 * A share must follow closely on a tap. If the file took too long, it waits for another.
 * @param {WorkerTransport} transport
 * @param {Errand} errand
 */
async function send(transport, { action }) {
  const ready = current().device?.readyFile;
  if (ready) tell({ readyFile: null });
  if (ready?.action === action) return handOver(transport, action, ready.file);

  const result = await transport.call("POST", action, {});
  if ("failure" in result || !result.fileName) return messagesOf(read(result));
  const file = new File([result.data], result.fileName, { type: result.kind });
  if (mayShare(file) && (isOnAnIPhonesHomeScreen() || !navigator.userActivation?.isActive)) {
    tell({ readyFile: { action, file } });
    return [`${file.name} is ready. Tap once more to share it.`];
  }
  return handOver(transport, action, file);
}

/**
 * Through the share sheet, where that takes such a file.
 * @param {WorkerTransport} transport
 * @param {Errand["action"]} action
 * @param {File} file
 */
async function handOver(transport, action, file) {
  const way = mayShare(file) ? await share(file) : "refused";
  if (way === "cancelled") return [];
  if (way === "refused") {
    download(file);
    if (isOnAnIPhonesHomeScreen()) return [NOT_SENT];
  }
  if (action === "games.zip") await transport.call("POST", "sent", {});
  return way === "shared" ? [] : [`${file.name} is among this phone's downloads.`];
}

/** @param {File} file */
function mayShare(file) {
  return navigator.canShare?.({ files: [file] });
}

/** @param {File} file */
async function share(file) {
  try {
    await navigator.share({ files: [file] });
    return "shared";
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError" ? "cancelled" : "refused";
  }
}

/** @param {File} file */
function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_TIME, link.href);
}

/** There a download may save nothing, so the share sheet is the only sure way out. */
function isOnAnIPhonesHomeScreen() {
  return "standalone" in navigator && navigator.standalone === true;
}

/** @param {{problems: Problem[]}} reply */
function messagesOf({ problems }) {
  return problems.map((problem) => problem.message);
}
