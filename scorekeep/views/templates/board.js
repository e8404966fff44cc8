// Only what differs is replaced, so the reader keeps their place.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) return old.replaceWith(fresh);
  const olds = [...old.childNodes], news = [...fresh.childNodes];
  news.forEach((node, at) => (olds[at] ? patch(olds[at], node) : old.append(node)));
  olds.slice(news.length).forEach((node) => node.remove());
}

async function follow(version) {
  let reached = false;
  try {
    const stop = new AbortController();
    setTimeout(() => stop.abort(), 4000);
    const headers = { "If-None-Match": version };
    const answer = await fetch(location.pathname, { headers, cache: "no-store", signal: stop.signal });
    if (answer.ok) {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      patch(document.getElementById("board"), page.getElementById("board"));
      document.title = page.title;
      version = answer.headers.get("ETag");
    }
    reached = answer.ok || answer.status === 304;
  } finally {
    document.getElementById("lost").hidden = reached;
    setTimeout(follow, 700, version);
  }
}

follow('""');
