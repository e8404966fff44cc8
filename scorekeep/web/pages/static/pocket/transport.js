// Carries requests to a referee on this phone, in a web worker.

/** @import {Carried, Query, Transport} from "../types/state.js" */
/** @import {Call, Result} from "./calls.js" */

const NO_BODY = new Uint8Array();

/** @implements {Transport} */
export class WorkerTransport {
  #worker;
  #changes = new EventTarget();

  /** @param {Promise<Worker>} worker requests wait for it */
  constructor(worker) {
    this.#worker = worker;
  }

  /**
   * @param {string} action
   * @param {object} body
   * @param {Query} query
   * @returns {Promise<Carried>}
   */
  async send(action, body, query) {
    const bytes = new TextEncoder().encode(JSON.stringify(body));
    return { link: "up", value: read(await this.call("POST", action, query, bytes)) };
  }

  /**
   * @param {Query} query
   * @param {string} since
   * @param {AbortSignal} signal
   * @returns {Promise<Carried>}
   */
  async changes(query, since, signal) {
    const changed = new Promise((resolve) => {
      this.#changes.addEventListener("change", resolve, { once: true, signal });
      signal.addEventListener("abort", resolve);
    });
    const result = await this.call("GET", "view", query);
    const view = "failure" in result ? { notice: result.failure } : read(result);
    const tag = JSON.stringify(view);
    if (tag !== since) return { link: "up", tag, value: view };
    await changed;
    return { link: "up" };
  }

  /** For a change that did not go through the outbox. */
  lookAgain() {
    this.#changes.dispatchEvent(new Event("change"));
  }

  /**
   * @param {Call["method"]} method
   * @param {string} action
   * @param {Query} query
   * @param {Uint8Array} body
   * @returns {Promise<Result>}
   */
  async call(method, action, query, body = NO_BODY) {
    const { port1, port2 } = new MessageChannel();
    const answered = new Promise((resolve) => {
      port1.onmessage = (event) => resolve(event.data);
    });
    (await this.#worker).postMessage({ method, action, query, body }, [port2]);
    return answered;
  }
}

/**
 * A failure reads as a refusal, so the cards stay on the keypad.
 * @param {Result} result
 */
export function read(result) {
  if ("failure" in result) return { problems: [{ code: "not-stored", message: result.failure }] };
  return JSON.parse(new TextDecoder().decode(result.data));
}
