// Lists each slide on which something passes an edge, or text is too small for the back of a room.
() => {
  const SMALLEST = { inPanel: 14, elsewhere: 21 }; // pixels, on a slide 720 high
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
      const panel = parent.closest(".figure-panels > svg");
      const scale = panel ? parseFloat(getComputedStyle(panel).width) / panel.viewBox.baseVal.width : 1;
      const size = parseFloat(getComputedStyle(formula ?? parent).fontSize) * scale;
      if (size < (panel ? SMALLEST.inPanel : SMALLEST.elsewhere)) return report(`"${text.data}" is ${size.toFixed(1)} pixels`);
      if (box.left < edges.left || box.right > edges.right || box.bottom > edges.bottom) {
        return report(`"${text.data}" is off the slide`);
      }
    }
    if (slide.scrollHeight > slide.clientHeight) report("it overflows");
  });
  return faults;
}
