// Fits each slide to the screen. Only the browser knows how much room its fonts take.
const TEXT_SIZES = [36, 33, 30, 27]; // pixels, on a slide 720 high
const SIZE_WHEN_SPLIT = 30;
const ROOM_BELOW = 40;
const WIDEST_PANEL = 760;
const NARROWEST_PANEL = 450; // at which a tick's label is over 15 pixels high

const fits = (slide) =>
  slide.scrollHeight <= slide.clientHeight &&
  [...slide.children].every((block) => block.scrollWidth <= block.clientWidth + 2);

const height = (run) => run.at(-1).offsetTop + run.at(-1).offsetHeight - run[0].offsetTop;

function setSize(slide, size) {
  slide.style.fontSize = `${size}px`;
  for (const display of slide.querySelectorAll(".katex-display")) {
    display.style.fontSize = "";
    const scale = display.clientWidth / display.scrollWidth;
    if (scale < 1) display.style.fontSize = `${scale - 0.01}em`;
  }
  return fits(slide);
}

// Returns the groups of blocks joined in runs, each as long as fits the room.
function pack(groups, room) {
  const runs = [];
  for (const group of groups) {
    const run = runs.at(-1);
    if (run && height([...run, ...group]) <= room) run.push(...group);
    else runs.push([...group]);
  }
  return runs;
}

// Returns as few runs as fit the room, of even length, and of whole paragraphs if that costs none.
function share(blocks, room) {
  const sentences = blocks.map((block) => [block]);
  const paragraphs = [];
  for (const block of blocks) {
    if (block.matches(".opens") || !paragraphs.length) paragraphs.push([]);
    paragraphs.at(-1).push(block);
  }
  const count = pack(sentences, room).length;
  const whole = pack(paragraphs, room);
  const groups = whole.length === count && whole.every((run) => height(run) <= room) ? paragraphs : sentences;
  while (room > 0 && pack(groups, room - 10).length === count) room -= 10;
  return pack(groups, room);
}

// Takes the largest size at which the text fits, or else shares it evenly among several slides.
function fitText(slide) {
  const [heading, ...blocks] = slide.children;
  if (TEXT_SIZES.some((size) => setSize(slide, size)) || blocks.length < 2) return;
  setSize(slide, SIZE_WHEN_SPLIT);
  const room = slide.clientHeight - blocks[0].offsetTop - ROOM_BELOW;
  const parts = [slide];
  for (const run of share(blocks, room).slice(1)) {
    const part = continuation(parts.at(-1));
    part.replaceChildren(heading.cloneNode(true), ...run);
    parts.push(part);
  }
  if (parts.length > 1) parts.filter((part) => !fits(part)).forEach(fitText);
}

function continuation(slide) {
  const copy = slide.cloneNode(true);
  copy.classList.add("continued");
  slide.after(copy);
  return copy;
}

// Returns the widest that the panels can be, with the caption below them or beside them.
function widen(slide, layout) {
  slide.dataset.layout = layout;
  let width = WIDEST_PANEL;
  do slide.style.setProperty("--panel", `${width}px`);
  while (!fits(slide) && (width -= 10) > 0);
  return width;
}

// Panels that would be too small together are shown two at a time.
function fitFigure(slide) {
  const layout = widen(slide, "beside") >= widen(slide, "below") ? "beside" : "below";
  const panels = (within) => [...within.querySelectorAll(".figure-panels > svg:not(.elsewhere)")];
  if (widen(slide, layout) >= NARROWEST_PANEL || panels(slide).length <= 2) return;
  const rest = continuation(slide);
  for (const panel of [...panels(slide).slice(2), ...panels(rest).slice(0, 2)]) {
    panel.classList.add("elsewhere");
  }
  [slide, rest].forEach(fitFigure);
}

async function layOut() {
  await Promise.all([...document.fonts].map((font) => font.load()));
  for (const slide of document.querySelectorAll(".slides > section:not(.title)")) {
    (slide.matches(".figure") ? fitFigure : fitText)(slide);
  }
  // No slide of a proof starts out empty.
  for (const proof of document.querySelectorAll("section.proof")) {
    proof.querySelector(".fragment")?.classList.remove("fragment");
  }
}
