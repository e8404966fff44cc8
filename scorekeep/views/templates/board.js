const SMALLEST = 0.4; // of its own size; a name that is still too long ends in dots

// Shrink whatever is marked until it fits its box. A word is never broken.
function fitAll() {
  for (const box of document.querySelectorAll(".fit")) box.style.fontSize = "";
  // Blocks go first and from the foot up, since each leaves its room to those above it.
  const blocks = [...document.querySelectorAll("div.fit")].reverse();
  for (const box of [...blocks, ...document.querySelectorAll(".fit:not(div)")]) {
    const size = parseFloat(getComputedStyle(box).fontSize);
    const isTooBig = () => box.scrollWidth > box.clientWidth || (blocks.includes(box) && box.scrollHeight > box.clientHeight + 1);
    for (let scale = 0.95; scale >= SMALLEST && isTooBig(); scale -= 0.05) box.style.fontSize = `${size * scale}px`;
  }
}

async function follow(version) {
  const answer = await ask("", { headers: { "If-None-Match": version } });
  setTimeout(follow, 700, answer ? answer.tag : version);
  if (answer && answer.status === 200) {
    const page = new DOMParser().parseFromString(answer.text, "text/html");
    patch(document.getElementById("board"), page.getElementById("board"));
    document.title = page.title;
    fitAll();
  }
}

addEventListener("resize", fitAll);
fitAll();
follow('""');
