// Displays and tables are made to fit their place. What still does not fit scrolls, by keyboard too.
// Each step reads every element before it changes any, so that the page is laid out only a few times.
const SMALLEST = { math: 0.7, table: 0.82 }; // of the usual size
const TABLES = ".table-scroll, .output.text_html:has(table)";
const shown = (selector) => all(selector).filter((element) => element.checkVisibility());
const overflows = (element) => element.scrollWidth > element.clientWidth;

const shrink = (boxes, smallest) => {
  // Borders and margins do not shrink with the text, so one pass may fall short.
  for (let pass = 0; pass < 3; pass++) {
    const fits = boxes.filter(overflows).map((box) => [box, (box.style.getPropertyValue("--fit") || 1) * ((box.clientWidth - 3) / box.scrollWidth)]);
    for (const [box, fit] of fits) box.style.setProperty("--fit", Math.max(smallest, fit));
  }
};

const stack = (box) => {
  box.style.removeProperty("--fit");
  box.classList.add("stacked");
  if (box.querySelector(".column-name")) return;
  const headings = [...box.querySelectorAll("thead tr")];
  for (const cell of box.querySelectorAll("tbody td")) {
    const name = Object.assign(document.createElement("span"), { className: "column-name" });
    for (const row of headings) {
      const heading = row.cells[cell.cellIndex];
      name.append(...((heading?.querySelector("p") ?? heading)?.cloneNode(true).childNodes ?? []), " ");
    }
    cell.prepend(name);
  }
};

// A box is fitted afresh only when its width has changed, or the fonts have.
let fittedAt = new WeakMap();
const fit = () => {
  const boxes = shown(`.katex-display, ${TABLES}`).filter((box) => fittedAt.get(box) !== box.parentElement.clientWidth);
  for (const box of boxes) fittedAt.set(box, box.parentElement.clientWidth);
  for (const box of boxes) {
    box.style.removeProperty("--fit");
    box.classList.remove("squeezed", "stacked");
  }
  const wide = boxes.filter(overflows);
  const tables = wide.filter((box) => box.matches(TABLES));
  for (const box of tables) box.classList.add("squeezed");
  shrink(wide.filter((box) => !tables.includes(box)), SMALLEST.math);
  shrink(tables, SMALLEST.table);
  tables.filter(overflows).forEach(stack);
};

const markScrollers = () => {
  const right = (element) => element.getBoundingClientRect().right;
  // Were the page too wide even for an instant, a phone would zoom out and lose the reader's place.
  main.style.overflowX = "clip";
  for (const formula of all("span.math.wide")) formula.classList.remove("wide");
  const tooWide = shown("main span.math .base").filter((piece) => right(piece) > right(piece.closest("p, td, th, div, main")) + 1);
  for (const piece of tooWide) piece.closest(".math").classList.add("wide");
  main.style.overflowX = "";
  const scrollers = shown(".katex-display, span.math.wide, .table-scroll, .output.text_html, main pre:not(.live-output *)");
  for (const [element, scrolls] of scrollers.map((element) => [element, overflows(element)])) {
    if (scrolls) element.tabIndex = 0;
    else element.removeAttribute("tabindex");
  }
};

const refit = () => {
  fit();
  markScrollers();
};
const refitSoon = () => requestAnimationFrame(refit);
new ResizeObserver(refitSoon).observe(main);
main.addEventListener("previewshown", refit);
document.fonts.addEventListener("loadingdone", () => {
  fittedAt = new WeakMap();
  refitSoon();
});
