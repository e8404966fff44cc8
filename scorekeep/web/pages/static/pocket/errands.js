// Sends and brings files. These need the person's tap, so they do not wait in the outbox.

import { queryOf } from "../outbox.js";
import { withView } from "../replies.js";
import { current, update, watch } from "../store.js";
import { read } from "./transport.js";

/** @import {Errand} from "../types/device.js" */
/** @import {Problem, State} from "../types/state.js" */
/** @import {WorkerTransport} from "./transport.js" */

const DOWNLOAD_TIME = 60000; // milliseconds for which a file stays ready to be saved

/** @param {WorkerTransport} transport */
export function runErrands(transport) {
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
 * @param {WorkerTransport} transport
 * @param {Errand} errand
 */
async function send(transport, { action }) {
  const result = await transport.call("POST", action, {});
  if ("failure" in result || !result.fileName) return messagesOf(read(result));
  const file = new File([result.data], result.fileName, { type: result.kind });
  const way = await handOver(file);
  if (way === "cancelled") return [];
  if (action === "games.zip") await transport.call("POST", "sent", {});
  return way === "downloaded" ? [`${file.name} is among this phone's downloads.`] : [];
}

/**
 * Through the share sheet, where that takes such a file.
 * @param {File} file
 */
async function handOver(file) {
  if (navigator.canShare?.({ files: [file] })) {
    try {
      await navigator.share({ files: [file] });
      return "shared";
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return "cancelled";
    }
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_TIME, link.href);
  return "downloaded";
}

/** @param {{problems: Problem[]}} reply */
function messagesOf({ problems }) {
  return problems.map((problem) => problem.message);
}
