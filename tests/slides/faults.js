// Lists each slide on which something passes an edge, or text is too small for the back of a room.
() => {
  const SMALLEST = { words: 21, math: 21, panel: 14 }; // pixels, on a slide 720 high
  const faults = [];
  Reveal.getSlides().forEach((slide, index) => {
    Reveal.slide(index, 0, Infinity);
    const edges = slide.getBoundingClientRect();
    const report = (fault) => faults.push(`${index + 1}, ${slide.firstElementChild.innerText}: ${fault}`);
    const walker = document.createTreeWalker(slide, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text; (text = walker.nextNode()); ) {
      const parent = text.parentElement;
      range.selectNode(text);
      const box = range.getBoundingClientRect();
      if (!box.width || !text.data.trim() || parent.closest(".katex-mathml")) continue;
      const formula = parent.closest(".katex");
      const kind = formula ? "math" : parent.getScreenCTM ? "panel" : "words";
      const { a, b } = parent.getScreenCTM?.() ?? { a: 1, b: 0 };
      const size = parseFloat(getComputedStyle(formula ?? parent).fontSize) * Math.hypot(a, b);
      if (size < SMALLEST[kind]) return report(`"${text.data}" is ${size.toFixed(1)} pixels`);
      if (box.left < edges.left || box.right > edges.right || box.bottom > edges.bottom) {
        return report(`"${text.data}" is off the slide`);
      }
    }
    if (slide.scrollHeight > slide.clientHeight) report("it overflows");
  });
  return faults;
}
