// What the board and the entry page share.

// Only what differs is replaced, so the reader keeps their place.
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (!old.attributes) return void (old.nodeValue = fresh.nodeValue);
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const olds = [...old.childNodes], news = [...fresh.childNodes];
  news.forEach((node, at) => (olds[at] ? patch(olds[at], node) : old.append(node)));
  olds.slice(news.length).forEach((node) => node.remove());
}

// Gives the answer with its text, or null if none came. Either way, the page says how things stand.
async function ask(path, options) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), 4000);
  let answer = null;
  try {
    const response = await fetch(location.pathname + path, { cache: "no-store", signal: stop.signal, ...options });
    if (response.redirected) location.replace(response.url);
    answer = { status: response.status, tag: response.headers.get("ETag"), text: await response.text() };
  } catch (error) {
    answer = null;
  }
  clearTimeout(timer);
  const isGone = Boolean(answer) && answer.status === 404;
  const isLost = !answer || answer.status >= 500;
  document.getElementById("gone").hidden = !isGone;
  document.getElementById("lost").hidden = !isLost;
  return isGone || isLost ? null : answer;
}
