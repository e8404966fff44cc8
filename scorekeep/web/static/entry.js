// The round, as the server draws it, and what its buttons do.

const byId = (id) => document.getElementById(id);
const shownParts = new Set();
let state = {};
let chosen = onThisPhone.get("chosen") || ""; // whose phone this is, on a club night
let notice = "";
let isSaving = false; // Save round was pressed here, and waits only for answers

function say(words) {
  byId("said").textContent = "";
  byId("said").append(...prose(words));
  byId("said").hidden = !words;
}

function show(fresh) {
  notice = fresh.notice || "";
  if (notice) return draw(); // the keypad's cards are kept for when the game is back
  if (fresh.token !== state.token) {
    shownParts.delete("waiting");
    isSaving = false;
    say("");
    scrollTo(0, 0);
  }
  state = fresh;
  const open = inThisTab.get("open") || draft;
  const isStillOpen = open && open.name === draftName(open.player) && state.seats[open.player] && !state.over;
  if (open && !isStillOpen) {
    const isUnsent = onThisPhone.get(open.name) && !isSending("enter", open.name);
    closeKeypad();
    if (isUnsent) say(`The game has moved on, without the cards tapped here for ${open.player}.`);
  } else if (open && !draft) openKeypad(open.player);
  else if (draft) preview();
  draw();
}

function answered(request, answer) {
  const [problem] = answer.problems || [];
  if (answer.state) show(answer.state);
  if (request.action === "enter") {
    const isTooLate = problem && (notice || request.about !== draftName(request.body.player) || !state.seats[request.body.player]);
    if (isTooLate) say(`${request.body.player}'s cards were not entered. ${problem.message}`);
    else handedIn(request, problem);
  } else if (problem && problem.code === "player-missing") shownParts.add("waiting");
  else if (problem) {
    // If another phone was first to save, what was wanted has happened.
    if (problem.code !== "round-gone" || !["save", "rematch"].includes(request.action)) say(problem.message);
  } else if (request.action === "answer" && isSaving) send("save", {});
  else if (request.action === "save") isSaving = request.body.token === state.token;
  else if (request.action !== "answer") shownParts.delete("seats");
  draw();
  if (request.action === "save" && request.body.token === state.token) byId("queries").scrollIntoView({ block: "nearest" });
}

function draw() {
  const isTapping = Boolean(draft) && !notice;
  byId("round").hidden = isTapping;
  byId("keypad").hidden = !isTapping;
  document.body.classList.toggle("tapping", isTapping);
  if (isTapping) drawKeypad();
  const fresh = byId("round").cloneNode();
  if (notice) fresh.append(element("header", {}, element("h1", {}, notice)));
  else if (!isTapping) fresh.innerHTML = state.html || "";
  for (const part of fresh.querySelectorAll("[data-only]")) if (!shownParts.has(part.dataset.only)) part.remove();
  for (const seat of fresh.querySelectorAll(".seat")) {
    if (seat.dataset.player === onThisPhone.get("me")) seat.parentNode.prepend(seat);
  }
  for (const each of fresh.querySelectorAll("button")) {
    if (isSending(each.dataset.do)) each.setAttribute("aria-busy", "true");
  }
  patch(byId("round"), fresh);
}

const actions = {
  ...keypadActions,
  open: ({ player }) => openKeypad(player),
  save: () => send("save", {}),
  undo: ({ undo }) => send("undo", { undo }),
  rematch: () => send("rematch", {}),
  leave: ({ player }) => send("leave", { player }),
  join: ({ player, game = state.game, token = state.token }) => send("join", { player, game, token }),
  choose({ player }) {
    chosen = player.trim();
    onThisPhone.set("chosen", chosen);
    onThisPhone.set("me", chosen);
    scrollTo(0, 0);
    wake();
  },
  saveWithout({ nothing }) {
    shownParts.delete("waiting");
    send("save", { nothing: JSON.parse(nothing) });
  },
  answer({ kind, player, choice }) {
    send("answer", { kind, player, choice: Number(choice), version: player && state.seats[player].version });
  },
  toggle({ part }) {
    if (!shownParts.delete(part)) shownParts.add(part);
    draw();
  },
};

let wasTapping = false;
document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-do]:not(form)");
  if (!target || target.hasAttribute("aria-busy")) return;
  // The second half of a double tap must not undo again, or land on the next screen.
  const action = target.dataset.do;
  if (event.detail > 1 && (action === "undo" || wasTapping !== Boolean(draft))) return;
  wasTapping = Boolean(draft);
  say("");
  actions[action](target.dataset);
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  actions[event.target.dataset.do]({ player: event.target.elements.player.value });
});

keepInTouch();
