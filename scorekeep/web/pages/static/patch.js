// Makes a part of the page equal to a fresh one. Only what differs is replaced, so the reader
// keeps their place and a button stays under the thumb. It suits Chromium 68.

const HANDLERS = /** @type {const} */ (["onclick", "onsubmit", "oninput", "onchange"]);

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function patch(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of [...fresh.attributes]) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
    for (const handler of HANDLERS) Object.assign(old, { [handler]: fresh[handler] });
  }
  patchChildren(old, [...fresh.childNodes]);
}

/**
 * Each fresh child takes over the first old one of its kind that is still free.
 * @param {Element} parent
 * @param {ChildNode[]} children
 */
function patchChildren(parent, children) {
  const free = [...parent.childNodes];
  const kept = children.map((child) => {
    const at = free.findIndex((old) => kindOf(old) === kindOf(child));
    if (at < 0) return child;
    const [old] = free.splice(at, 1);
    if (old instanceof Element && child instanceof Element) patch(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
    return old;
  });
  for (const old of free) old.remove();
  kept.forEach((child, at) => {
    const there = parent.childNodes[at] || null;
    if (there !== child) parent.insertBefore(child, there);
  });
}

/** @param {ChildNode} node */
function kindOf(node) {
  return node instanceof Element ? `${node.nodeName} ${node.id}` : node.nodeName;
}
