// The scoreboard keeps itself up to date. It runs on TVs, so it suits Chromium 68.

import { pauseAfter, waitForChange } from "./http.js";
import { patch } from "./patch.js";

const SMALLEST = 0.4; // of its own size
const LEAST_IN_VIEW = 100; // pixels of the board, or else the screen looks blank
const PAGE_TIME = 8000; // milliseconds

let wait = new AbortController();

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** Where there are more payments or standings than fit on a TV, their pages take turns. */
function turnPages() {
  const turn = Math.floor(Date.now() / PAGE_TIME);
  for (const pages of [all(".payments .turn"), all(".standing .turn")]) {
    pages.forEach((page, at) => {
      if (at === turn % pages.length) page.removeAttribute("data-away");
      else page.setAttribute("data-away", "");
    });
  }
}

/** Shrink whatever is marked until it fits its box. A word is never broken. */
function fitAll() {
  turnPages();
  for (const box of all(".fit")) box.style.fontSize = "";
  // Blocks go first and from the foot up, since each leaves its room to those above it.
  const blocks = all("div.fit").reverse();
  // They go again at the end, since a row can grow by a pixel when a name in it shrinks.
  for (const box of [...blocks, ...all(".fit:not(div)"), ...blocks]) {
    const size = parseFloat(getComputedStyle(box).fontSize);
    const isTooWide = () => box.scrollWidth > box.clientWidth;
    const isTooHigh = () => blocks.includes(box) && box.scrollHeight > box.clientHeight + 1;
    for (let scale = 0.95; scale >= SMALLEST && (isTooWide() || isTooHigh()); scale -= 0.05) {
      box.style.fontSize = `${size * scale}px`;
    }
  }
}

/**
 * Whatever grows or shrinks elsewhere, the part being read stays where it is on the screen.
 * @param {() => void} change
 */
function keepingPlace(change) {
  const parts = scrollY ? all(".pair > section, .round") : [];
  const part = parts.find((each) => {
    const { top, bottom } = each.getBoundingClientRect();
    return bottom > 0 && top < innerHeight;
  });
  const oldTop = part ? part.getBoundingClientRect().top : 0;
  document.body.style.minHeight = `${document.body.scrollHeight}px`;
  change();
  const moved = part && part.isConnected ? part.getBoundingClientRect().top - oldTop : 0;
  const wanted = scrollY + moved;
  document.body.style.minHeight = scrollY ? `${wanted + innerHeight}px` : "";
  scrollTo(scrollX, wanted);
  // After a rematch or an undo, what was being read may be gone. The page then ends where it ends.
  const [board] = all("#board");
  if (board.getBoundingClientRect().bottom < LEAST_IN_VIEW) document.body.style.minHeight = "";
}

/** @param {string} html */
function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const old = document.getElementById("board");
  const fresh = page.getElementById("board");
  if (!old || !fresh) return;
  document.title = page.title;
  keepingPlace(() => {
    patch(old, fresh);
    fitAll();
  });
}

async function follow() {
  let tag = ""; // of the page that is shown
  let failures = 0;
  while (true) {
    wait = new AbortController();
    const { signal } = wait;
    if (document.hidden) {
      // It lets go, since a browser has only six connections for all its tabs.
      await new Promise((resolve) => signal.addEventListener("abort", resolve));
      continue;
    }
    const answer = await waitForChange(location.pathname, tag, signal);
    if (signal.aborted) continue;
    for (const notice of all("#lost, #gone")) notice.hidden = notice.id !== answer.link;
    tag = answer.tag;
    failures = answer.link === "up" ? 0 : failures + 1;
    if (failures > 0) await new Promise((resolve) => setTimeout(resolve, pauseAfter(failures)));
    else if (answer.text) show(answer.text);
  }
}

addEventListener("resize", fitAll);
addEventListener("offline", () => wait.abort());
document.addEventListener("visibilitychange", () => wait.abort());
setInterval(() => {
  if (all("[data-away]").length > 0) fitAll();
}, PAGE_TIME);
fitAll();
follow();
