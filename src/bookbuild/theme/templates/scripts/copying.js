// Copied text has each formula once, as TeX. The formulas give way to their TeX for an instant, so that
// the browser still decides where lines break and what is hidden; KaTeX's copy-tex does neither.
document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed || event.target.closest?.("input, textarea")) return;
  const range = selection.getRangeAt(0);
  const formulas = all(".katex").filter((formula) => range.intersectsNode(formula));
  if (!formulas.length) return;

  const [first, last] = [formulas[0], formulas.at(-1)];
  if (first.contains(range.startContainer)) range.setStartBefore(first);
  if (last.contains(range.endContainer)) range.setEndAfter(last);
  const typeset = formulas.map((formula) => [...formula.childNodes]);
  for (const formula of formulas) {
    const dollars = formula.closest(".katex-display") ? "$$" : "$";
    formula.replaceChildren(dollars + formula.querySelector("annotation").textContent.trim() + dollars);
  }
  selection.removeAllRanges();
  selection.addRange(range);
  event.clipboardData.setData("text/plain", selection.toString());
  formulas.forEach((formula, i) => formula.replaceChildren(...typeset[i]));
  event.preventDefault();
});
