// The service worker. It keeps one whole edition, so that the page opens with no network.
// The builder puts `self.edition` above this line, so a new edition is a new service worker.

/**
 * @typedef {object} Edition
 * @property {string} version
 * @property {Record<string, string>} top the text of the files whose names never change
 * @property {{path: string, size: number, digest: string}[]} files all the others
 */

const worker = /** @type {ServiceWorkerGlobalScope & {edition: Edition}} */ (
  /** @type {unknown} */ (self)
);
const { edition, registration } = worker;
const OURS = `scorekeep ${registration.scope} `;
const CACHE = OURS + edition.version;
const PATIENCE = 30000; // milliseconds in which nothing arrives

worker.addEventListener("install", (event) => event.waitUntil(fetchWholeEdition()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  const tried = fetchMissingFiles().then(
    () => true,
    () => false,
  );
  event.waitUntil(tried.then((isWhole) => event.ports[0]?.postMessage(isWhole)));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").replace(registration.scope, "") || "index.html";
  if (path === "index.html") event.waitUntil(forgetEarlierEditions());
  event.respondWith(answer(path, request));
});

/** If any file is missing or wrong, this fails, and the edition that was there stays in use. */
async function fetchWholeEdition() {
  await caches.delete(CACHE); // so that it is the last in the list
  await fetchMissingFiles();
  // An open page goes on with its own files, which stay until the page is next opened.
  await worker.skipWaiting();
}

/** Any site on this origin can empty our cache, at any time. It fails unless all are there. */
async function fetchMissingFiles() {
  const missing = await missingFiles();
  if (missing.length === 0) return;
  const cache = await caches.open(CACHE);
  const whole = missing.reduce((sum, file) => sum + file.size, 0);
  const download = new AbortController();
  let timer = setTimeout(() => download.abort(), PATIENCE);
  let fetched = 0;
  let told = -1;
  const count = (/** @type {number} */ bytes) => {
    clearTimeout(timer);
    timer = setTimeout(() => download.abort(), PATIENCE);
    fetched += bytes;
    const percent = Math.floor((100 * fetched) / whole);
    if (percent > told) tellThePages(percent);
    told = percent;
  };
  const keep = async (/** @type {Edition["files"][number]} */ file) => {
    const known = await fromOurCaches(file.path);
    if (known) count(file.size);
    await cache.put(file.path, known ?? (await fetchChecked(file, count, download.signal)));
  };
  try {
    await Promise.all(missing.map(keep));
  } finally {
    clearTimeout(timer);
    download.abort();
  }
  if ((await missingFiles()).length > 0) throw new Error("The cache was emptied meanwhile.");
}

async function missingFiles() {
  const kept = await (await caches.open(CACHE)).keys();
  const addresses = new Set(kept.map((request) => request.url));
  return edition.files.filter(({ path }) => !addresses.has(registration.scope + path));
}

/**
 * What another site has stored under one of our addresses was never checked.
 * @param {RequestInfo} request
 */
async function fromOurCaches(request) {
  for (const cacheName of await caches.keys()) {
    const found = cacheName.startsWith(OURS) && (await caches.match(request, { cacheName }));
    if (found) return found;
  }
  return null;
}

/**
 * @param {Edition["files"][number]} file
 * @param {(bytes: number) => void} count
 * @param {AbortSignal} signal
 */
async function fetchChecked({ path, digest }, count, signal) {
  const reader = (await fetch(path, { cache: "no-cache", signal })).body?.getReader();
  const parts = [];
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    parts.push(part.value);
    count(part.value.length);
  }
  const bytes = await new Blob(parts).arrayBuffer();
  const found = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
  if (found.map((byte) => byte.toString(16).padStart(2, "0")).join("") !== digest) {
    throw new Error(`${path} is not the file that this edition needs.`);
  }
  return responseFor(path, bytes);
}

/** @param {number} percent */
async function tellThePages(percent) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) {
    if (page.url.startsWith(registration.scope)) {
      page.postMessage({ fetching: worker.location.href, percent });
    }
  }
}

async function forgetEarlierEditions() {
  const names = await caches.keys();
  const earlier = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(earlier.filter((name) => name.startsWith(OURS)).map((n) => caches.delete(n)));
}

/**
 * @param {string} path
 * @param {Request} request
 */
async function answer(path, request) {
  if (Object.hasOwn(edition.top, path)) return responseFor(path, edition.top[path]);
  return (await fromOurCaches(request)) ?? fetch(request);
}

/**
 * @param {string} path
 * @param {BodyInit} body
 */
function responseFor(path, body) {
  /** @type {Record<string, string>} */
  const kinds = {
    html: "text/html",
    js: "text/javascript",
    json: "application/json",
    mjs: "text/javascript",
    png: "image/png",
    txt: "text/plain; charset=utf-8",
    wasm: "application/wasm",
  };
  const kind = kinds[path.split(".").pop() ?? ""] ?? "application/octet-stream";
  return new Response(body, { headers: { "Content-Type": kind } });
}
