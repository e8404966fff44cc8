"""The two rules of every page: no figure is cut off, and no two names look the same."""

_FAULTS = r"""(names) => {
  const SLACK = 1.5; // pixels
  const BOXES = "li, td, button, .table"; // what spills out of these runs into its neighbour
  const faults = [], style = getComputedStyle;
  const isScroller = (box) => /auto|scroll/.test(style(box).overflowX);
  const showsThatItScrolls = (box) =>
    /gradient/.test(style(box).backgroundImage) && /local/.test(style(box).backgroundAttachment);

  function boxesOf(node, start, end) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }

  // Why some text cannot be read whole, or "".
  function whyCut(node, start, end) {
    for (const box of boxesOf(node, start, end)) {
      // A line's box is taller than its letters, so only its middle has to be in view.
      const top = box.top + box.height / 4, bottom = box.bottom - box.height / 4;
      let { left, right } = box, canScrollDown = false;
      for (let outer = node.parentElement; outer !== document.body; outer = outer.parentElement) {
        const edge = outer.getBoundingClientRect();
        const isBeside = left < edge.left - SLACK || right > edge.right + SLACK;
        const isBeyond = !canScrollDown && (top < edge.top - SLACK || bottom > edge.bottom + SLACK);
        if (isScroller(outer)) {
          if ((isBeside || isBeyond) && !showsThatItScrolls(outer)) return "an unmarked scroller";
          const cell = node.parentElement.closest("td, th");
          const stuck = [...(cell ? cell.parentElement.children : [])]
            .filter((each) => each !== cell && style(each).position === "sticky")
            .filter((each) => style(each).left !== "auto")
            .reduce((sum, each) => sum + each.offsetWidth, 0);
          if (box.width > outer.clientWidth - stuck + SLACK) return "a sticky column";
          [left, right, canScrollDown] = [edge.left, edge.right, true];
        } else if (style(outer).overflowX !== "visible" || outer.matches(BOXES)) {
          if (isBeside || isBeyond) return `its ${outer.localName}`;
        }
      }
      if (left < -SLACK || right > innerWidth + SLACK) return "the screen";
    }
    return "";
  }

  const meanings = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode, text = node.data;
    if (boxesOf(node, 0, text.length).length === 0) continue;
    for (const { 0: figure, index } of text.matchAll(/[-+]?\d+(\.\d+)?%?/g)) {
      const why = whyCut(node, index, index + figure.length);
      if (why) faults.push(`${figure} is cut off by ${why}`);
    }
    const label = node.parentElement.closest("g")?.querySelector("title")?.textContent;
    const name = node.parentElement.title || label || text.trim();
    if (!names.includes(name)) continue;
    let seen = text;
    if (whyCut(node, 0, text.length)) {
      seen = text.split("").filter((_, at) => !whyCut(node, at, at + 1)).join("");
      faults.push(`${name} is cut off, to ${seen}`);
    }
    const other = meanings.get(seen) ?? name;
    if (other !== name) faults.push(`${other} and ${name} look the same`);
    meanings.set(seen, name);
  }
  if (meanings.size === 0) faults.push("no name was found");
  return [...new Set(faults)];
}"""


def faults(page, names):
    """What is wrong with the page as it is now, in words."""
    page.evaluate("dispatchEvent(new Event('resize'))")  # a live board fits itself on this
    return page.evaluate(_FAULTS, names)
