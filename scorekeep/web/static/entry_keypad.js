// The keypad. It only collects taps: what they mean is for the server to say.

const END_OF_MELD = ",";
let draft = null; // the entry on the keypad, while that is open
let understood = null;

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value !== false) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// A name that is written from right to left would change places with a figure beside it.
function prose(text) {
  const parts = text.split(/([\u0590-\u08ff]+(?: [\u0590-\u08ff]+)*)/);
  return parts.map((part, at) => (at % 2 ? element("bdi", {}, part) : part));
}

function button(label, action, attributes) {
  return element("button", { "data-do": action, ...attributes }, label);
}

function draftName(player) {
  return `${state.game} ${state.round} ${player}`;
}

function openKeypad(player) {
  const { melds, hand, points, version } = state.seats[player];
  const typed = points === null ? "" : String(points), side = points === null ? "melds" : "points";
  const name = draftName(player);
  draft = onThisPhone.get(name) || { name, player, melds: [...melds], hand: [...hand], typed, side, at: melds.length, version };
  // Taps that were left here must not pass for an entry that came in since.
  if (version && draft.version !== version && !isSending("enter", name)) draft.isDisputed = true;
  understood = null;
  inThisTab.set("open", { name, player });
  preview();
  draw();
  byId("whose").focus();
}

function closeKeypad() {
  draft = null;
  inThisTab.set("open", null);
  draw();
  const heading = document.querySelector("#round h1");
  if (heading) heading.focus();
}

function changed() {
  onThisPhone.set(draft.name, draft);
  say("");
  preview();
  draw();
}

function tapsOf({ side, melds, hand, typed }) {
  return side === "points" ? { points: typed } : { melds: [...melds], hand: [...hand] };
}

function isBlank() {
  return draft.side === "points" ? !/\d/.test(draft.typed) : !draft.melds.length && !draft.hand.length;
}

let previews = 0;
async function preview() {
  const mine = ++previews;
  const answer = isBlank() ? null : await post("preview", { game: state.game, player: draft.player, ...tapsOf(draft) });
  if (mine !== previews || !draft) return;
  understood = answer && JSON.parse(answer.text);
  if (!answer && !isBlank()) setTimeout(() => mine === previews && draft && preview(), 1000);
  draw();
}

function turnTo(side) {
  Object.assign(draft, { side, at: side === "points" ? 0 : draft[side].length });
  changed();
}

function handIn() {
  onThisPhone.set("me", draft.player);
  onThisPhone.set(draft.name, draft);
  if (!isSending("enter", draft.name)) {
    send("enter", { player: draft.player, version: draft.version, ...tapsOf(draft) }, draft.name);
  }
}

// The server has answered for an entry. The phone may have moved on to another by now.
function handedIn({ about, body }, problem) {
  const isOpen = draft && draft.name === about;
  const kept = isOpen ? draft : onThisPhone.get(about);
  const sent = JSON.stringify({ points: body.points, melds: body.melds, hand: body.hand });
  if (!kept || about !== draftName(body.player) || !state.seats[body.player]) return;
  if (!problem && JSON.stringify(tapsOf(kept)) === sent) {
    onThisPhone.set(about, null);
    return isOpen && closeKeypad();
  }
  if (!problem) kept.version = state.seats[body.player].version;
  kept.isDisputed = Boolean(problem) && problem.code === "entered-meanwhile";
  onThisPhone.set(about, kept);
  if (problem && !draft) openKeypad(body.player);
  if (problem && problem.code === "no-cards" && draft.name === about) {
    Object.assign(draft, draft.cleared, { cleared: null });
    turnTo("hand");
  }
  if (problem && !(kept.isDisputed && draft.name === about)) say(problem.message);
}

const keypadActions = {
  close: closeKeypad,
  done: () => (draft.side === "points" && isBlank() ? say("Tap the points first.") : handIn()),
  hand: () => turnTo(draft.side === "hand" ? "melds" : "hand"),
  points: () => turnTo("points"),
  cards: () => turnTo("melds"),
  key({ key }) {
    draft[draft.side].splice(draft.at++, 0, key);
    changed();
  },
  endMeld() {
    if (draft.side === "melds" && draft.at && draft.melds[draft.at - 1] !== END_OF_MELD) this.key({ key: END_OF_MELD });
  },
  select({ side, at }) {
    Object.assign(draft, { side, at: Number(at) + 1 });
    changed();
  },
  erase() {
    if (draft.side === "points") draft.typed = draft.typed.slice(0, -1);
    else if (draft.at) draft[draft.side].splice(--draft.at, 1);
    else if (!draft[draft.side].length) return turnTo("melds");
    changed();
  },
  digit({ key }) {
    draft.typed = (draft.typed + key).slice(0, 8);
    changed();
  },
  sign() {
    draft.typed = draft.typed.startsWith("-") ? draft.typed.slice(1) : `-${draft.typed}`;
    changed();
  },
  nothing() {
    const cleared = { melds: draft.melds, hand: draft.hand };
    Object.assign(draft, { melds: [], hand: [], side: "melds", at: 0, cleared });
    handIn();
  },
  keepTheirs() {
    onThisPhone.set(draft.name, null);
    closeKeypad();
  },
  useMine({ version }) {
    Object.assign(draft, { version, isDisputed: false });
    handIn();
  },
};

function colourOf(label) {
  return /[♥♦]/.test(label) ? " red" : "";
}

function tappedCards(side, title) {
  const labels = new Map(state.keys), isActive = draft.side === side;
  const cards = draft[side].map((key, at) => {
    const label = labels.get(key) || "";
    const kind = key === END_OF_MELD ? "gap" : /^[♠♥♦♣]$/.test(label) ? "chip suit" : "chip";
    const marks = { role: "option", "aria-selected": String(isActive && draft.at === at + 1), "aria-label": label || "end of meld" };
    return element("span", { class: kind + colourOf(label), "data-do": "select", "data-side": side, "data-at": at, ...marks }, label);
  });
  const row = element("div", { role: "listbox", "aria-label": title }, ...cards);
  return element("div", { class: isActive ? "side active" : "side" }, element("h2", {}, title), row);
}

function verdict() {
  const line = (kind, ...parts) => element("p", { class: kind }, ...parts);
  if (isSending("enter", draft.name)) return [line("", "Handing it in…")];
  if (draft.side === "points" && isBlank()) return [line("", "For cards that are gone.")];
  if (isBlank()) return [line("", draft.side === "hand" ? "Tap the cards left in the hand." : "Tap the cards that were laid.")];
  if (!understood) return [];
  const faults = understood.faults || understood.problems.map((problem) => problem.message);
  const melds = (understood.melds || []).map(([cards, points]) => element("span", {}, `${cards} = `, element("b", {}, points), " "));
  return [line("melds", ...melds), line("sum", understood.total || ""), ...faults.map((fault) => line("why", ...prose(fault)))];
}

function keys() {
  const row = (...buttons) => element("div", { class: "row" }, ...buttons);
  const erase = button("Delete", "erase"), done = button("Done", "done", { class: "main" });
  if (draft.isDisputed) {
    const { summary, version } = state.seats[draft.player];
    const choices = [button("Keep that entry", "keepTheirs"), button("Use mine", "useMine", { "data-version": version })];
    const words = element("p", { role: "alert" }, "Another phone has entered this: ", element("b", {}, summary));
    return [element("section", { class: "question" }, words, ...choices)];
  }
  if (draft.side === "points") {
    const digits = [..."1234567890"].map((key) => button(key, "digit", { class: "face", "data-key": key }));
    digits.splice(9, 0, button("±", "sign"));
    return [element("div", { class: "keys digits" }, ...digits, erase), row(button("Cards", "cards"), done)];
  }
  const faces = state.keys.map(([key, label]) => button(label, "key", { class: `face${colourOf(label)}`, "data-key": key }));
  const hand = button("Hand", "hand", { "aria-pressed": String(draft.side === "hand") });
  return [
    element("div", { class: faces.length > 20 ? "keys many" : "keys" }, ...faces),
    row(button("End meld", "endMeld", { disabled: draft.side === "hand" }), hand, erase),
    row(button("Nothing", "nothing"), button("Points", "points"), done),
  ];
}

function drawKeypad() {
  const fill = (id, children) => {
    const fresh = byId(id).cloneNode();
    fresh.append(...children);
    patch(byId(id), fresh);
  };
  const figure = element("p", { class: "figure" }, draft.typed.replace("-", "−"));
  const hand = draft.side === "hand" || draft.hand.length ? [tappedCards("hand", "In hand")] : [];
  fill("whose", [draft.player]);
  fill("tapped", draft.side === "points" ? [figure] : [tappedCards("melds", "Laid"), ...hand]);
  fill("understood", verdict());
  fill("pad", keys());
  const latest = document.querySelector("[aria-selected=true]") || document.querySelector(".active");
  if (latest) latest.scrollIntoView({ block: "nearest" });
}
