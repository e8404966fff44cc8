// The link to the server. A request is kept until it is answered, and sent until then.

// A browser may refuse to store anything. The page then works, but forgets on a reload.
function shelf(kind) {
  const named = (key) => `${location.pathname} ${key}`;
  const attempt = (work) => {
    try {
      return work(window[kind]);
    } catch (error) {
      return null;
    }
  };
  return {
    get: (key) => attempt((storage) => JSON.parse(storage.getItem(named(key)))),
    set: (key, value) =>
      attempt((storage) => (value ? storage.setItem(named(key), JSON.stringify(value)) : storage.removeItem(named(key)))),
  };
}
const onThisPhone = shelf("localStorage"), inThisTab = shelf("sessionStorage");

const POLL_EVERY = 400; // milliseconds
const outbox = inThisTab.get("outbox") || [];
let wake = () => {};

function post(action, body) {
  const headers = { "Content-Type": "application/json" };
  return ask(`/${action}`, { method: "POST", headers, body: JSON.stringify({ ...body, me: chosen }) });
}

// The id lets the server count a request once, however often it arrives.
function send(action, body, about) {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  outbox.push({ action, body: { id, game: state.game, token: state.token, ...body }, about });
  inThisTab.set("outbox", outbox);
  wake();
  draw();
}

function isSending(action, about) {
  return outbox.some((request) => request.action === action && request.about === about);
}

// One request at a time, so that an old answer never follows a newer one.
async function keepInTouch() {
  let version = '""';
  for (;;) {
    const request = outbox[0];
    const answer = await (request
      ? post(request.action, request.body)
      : ask(`/state?player=${encodeURIComponent(chosen)}`, { headers: { "If-None-Match": version } }));
    if (answer && request) {
      outbox.shift();
      inThisTab.set("outbox", outbox);
      version = '""';
      answered(request, JSON.parse(answer.text));
    } else if (answer && answer.status === 200) {
      version = answer.tag;
      show(JSON.parse(answer.text));
    }
    if (!answer || !outbox.length) {
      await new Promise((resolve) => setTimeout((wake = resolve), POLL_EVERY));
    }
  }
}

addEventListener("online", () => wake());
document.addEventListener("visibilitychange", () => wake());
