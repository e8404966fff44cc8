// A tap does only what the person could see. So a button is disabled for a moment when it has
// just appeared, moved or changed its meaning, and the second half of a double tap does nothing.
//
// A button's meaning is its data-means, or else its label. The keys within a data-keys element
// count as one button that never moves, so that quick tapping loses nothing.

const SETTLING_TIME = 400; // milliseconds
const SMALL_MOVE = 20; // pixels; after such a move a thumb still meets the same button

/** @typedef {{meaning: string, top: number, settledAt: number}} Seen */
/** @type {WeakMap<Element, Seen>} */
const seen = new WeakMap();
let timer = 0;

/**
 * Call it after each drawing.
 * @param {HTMLElement} page
 * @param {() => void} drawAgain
 */
export function guard(page, drawAgain) {
  const now = performance.now();
  const buttons = [...page.querySelectorAll("button")];
  const times = buttons.map((button) => settledAt(button.closest("[data-keys]") ?? button, now));
  buttons.forEach((button, at) => {
    if (times[at] > now && !button.disabled) {
      button.disabled = true;
      button.toggleAttribute("data-settling", true);
    }
  });
  clearTimeout(timer);
  const ahead = times.filter((time) => time > now);
  if (ahead.length > 0) timer = setTimeout(drawAgain, Math.min(...ahead) - now);
}

/**
 * @param {HTMLElement} part
 * @param {number} now
 */
function settledAt(part, now) {
  const meaning = part.dataset.keys ?? part.dataset.means ?? part.textContent ?? "";
  const top = part.dataset.keys ? 0 : part.offsetTop;
  const last = seen.get(part);
  if (last?.meaning === meaning && Math.abs(last.top - top) < SMALL_MOVE) return last.settledAt;
  seen.set(part, { meaning, top, settledAt: now + SETTLING_TIME });
  return now + SETTLING_TIME;
}
