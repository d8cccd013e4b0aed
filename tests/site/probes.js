// Questions that the tests ask of a loaded page. Each answer is a list of faults.
window.probes = (() => {
  const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const describe = (e) => `<${e.localName} class="${e.getAttribute("class") ?? ""}"> ${e.textContent.trim().slice(0, 70)}`;
  const frame = () => new Promise(requestAnimationFrame);
  const scrolls = (e) => e.scrollWidth > e.clientWidth && /auto|scroll/.test(getComputedStyle(e).overflowX);
  const blocks = () => shown("main :not(.katex *, svg *), main .katex .base");
  const tex = (e) => e.querySelector("annotation").textContent.trim().replace(/\s+/g, " ");

  // Most of a page's elements are inside formulas, drawings and code, where axe has only colors to
  // check. While `run` runs they are plain text, except the first block to show each color.
  async function hollowed(run) {
    const seen = new Set();
    const addsColor = (pre) => {
      const [before, ground] = [seen.size, getComputedStyle(pre).getPropertyValue("--ground")];
      for (const token of pre.children) seen.add(ground + token.className);
      return seen.size > before;
    };
    const parts = [
      ...shown("main :is(span.math, .katex-display):not(:has([style*=color]))").map((e) => [e, ["math"]]),
      ...shown("main svg").map((e) => [e, [...e.querySelectorAll(":scope > title")]]),
      ...shown("main pre").filter((e) => !addsColor(e)).map((e) => [e, [e.textContent]]),
    ].map(([e, plain]) => [e, plain, [...e.childNodes]]);
    for (const [e, plain] of parts) e.replaceChildren(...plain);
    try {
      return await run();
    } finally {
      for (const [e, , whole] of parts) e.replaceChildren(...whole);
    }
  }

  return {
    async unfold(open) {
      for (const fold of document.querySelectorAll("main details")) fold.open = open;
      await frame();
      await document.fonts.ready;
      for (let i = 0; i < 3; i++) await frame();
      return [];
    },

    duplicateIds() {
      const seen = new Set();
      return [...document.querySelectorAll("[id]")].map((e) => e.id).filter((id) => seen.has(id) || !seen.add(id));
    },

    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      const column = document.querySelector("main").getBoundingClientRect();
      const outside = blocks().filter((e) => {
        const box = e.getBoundingClientRect();
        return box.width > 1 && (box.right > column.right + 1 || box.left < column.left - 1);
      });
      const inScroller = (e) => e && (scrolls(e) || inScroller(e.parentElement.closest("main *")));
      const faults = outside.filter((e) => !inScroller(e.parentElement.closest("main *"))).map(describe);
      return scrollWidth > clientWidth ? [`the page is ${scrollWidth} px wide`, ...faults] : faults;
    },

    badScrollers() {
      const hidesItsStart = (e) =>
        e.scrollLeft > 0 ||
        [...e.querySelectorAll(".base, table")].some((c) => c.getBoundingClientRect().left < e.getBoundingClientRect().left - 1);
      return blocks()
        .filter((e) => scrolls(e) && (hidesItsStart(e) || e.getAttribute("tabindex") !== "0"))
        .map(describe);
    },

    cutOff() {
      return shown(".katex-display, span.math.wide, .table-scroll, .output.text_html")
        .filter((e) => e.scrollWidth > e.clientWidth)
        .map((e) => `${e.scrollWidth} px in ${e.clientWidth}: ${e.querySelector("table")?.rows[0].innerText ?? tex(e)}`);
    },

    translatable() {
      return [...document.querySelectorAll("main :is(.katex, pre, code, .sig)")].filter((e) => e.translate).map(describe);
    },

    mathWithoutMathML() {
      const spoken = (math) => math?.checkVisibility() && !math.closest("[aria-hidden=true]");
      return shown(".math")
        .filter((e) => !spoken(e.querySelector("math")) || !e.querySelector(".katex-html[aria-hidden=true]"))
        .map(describe);
    },

    // The visible text that is neither code nor typeset math, a block at a time.
    prose() {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const texts = new Map();
      while (walker.nextNode()) {
        const parent = walker.currentNode.parentElement;
        if (parent.closest(".katex, pre, code, .sig") || !parent.checkVisibility()) continue;
        const block = parent.closest("p, li, dt, td, th, text, div, body");
        texts.set(block, (texts.get(block) ?? "") + walker.currentNode.data);
      }
      return [...texts.values()];
    },

    smallFigureText(pixels) {
      const size = (text) => {
        const { a, b } = text.getScreenCTM();
        return parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b);
      };
      return shown("main svg text")
        .filter((text) => size(text) < pixels)
        .map((text) => `${size(text).toFixed(1)} px: ${text.textContent}`);
    },

    // With no `rules`, all those of WCAG 2.2 AA.
    async axeViolations(rules) {
      const runOnly = rules ?? ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
      const { violations } = await hollowed(() => axe.run(document, { runOnly, resultTypes: ["violations"], preload: false }));
      return violations.flatMap((v) => v.nodes.map((n) => `${v.id}: ${n.html.slice(0, 160)} ${n.failureSummary}`));
    },
  };
})();
