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

// Whatever grows or shrinks elsewhere, the part being read stays where it is on the screen.
function keepingPlace(change) {
  const edge = (part, side) => part.getBoundingClientRect()[side];
  const parts = scrollY ? [...document.querySelectorAll(".pair > section, .round")] : [];
  const part = parts.find((each) => edge(each, "bottom") > 0 && edge(each, "top") < innerHeight);
  const top = part && edge(part, "top");
  document.body.style.minHeight = `${document.body.scrollHeight}px`;
  change();
  const wanted = scrollY + (part && part.isConnected ? edge(part, "top") - top : 0);
  document.body.style.minHeight = scrollY ? `${wanted + innerHeight}px` : "";
  scrollTo(scrollX, wanted);
}

async function follow(version) {
  const answer = await ask("", { headers: { "If-None-Match": version } });
  setTimeout(follow, 700, answer ? answer.tag : version);
  if (answer && answer.status === 200) {
    const page = new DOMParser().parseFromString(answer.text, "text/html");
    document.title = page.title;
    keepingPlace(() => {
      patch(document.getElementById("board"), page.getElementById("board"));
      fitAll();
    });
  }
}

addEventListener("resize", fitAll);
fitAll();
follow('""');
