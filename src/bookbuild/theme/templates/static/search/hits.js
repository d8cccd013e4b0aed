// Shows hits as a list: a title, the chapter, and an excerpt with its formulas typeset.
import { FORMULA, stems } from "./engine.js";

const EXCERPT = 45; // words
const WORD = new RegExp(`(?:${FORMULA.source}|\\S)+`, "gs");

export const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// Splitting at formulas leaves their TeX in the odd places.
const typeset = (text) =>
  text.split(FORMULA).map((piece, i) => {
    if (i % 2 === 0) return piece;
    const formula = element("span", { className: "math", translate: false });
    katex.render(piece, formula, { throwOnError: false });
    return formula;
  });

// Begins at the sentence from which the most of the matched stems are in view.
function excerpt({ text, matched }) {
  const words = text.match(WORD) ?? [];
  const found = words.map((word) => stems(word.replace(FORMULA, " ")).filter((stem) => matched.includes(stem)));
  const starts = [...words.keys()].filter((i) => i === 0 || /[.?]$/.test(words[i - 1]));
  const inView = (i) => new Set(found.slice(i, i + EXCERPT * 0.6).flat()).size;
  const start = starts.reduce((best, i) => (inView(i) > inView(best) ? i : best), 0);
  const shown = words.slice(start, start + EXCERPT).flatMap((word, i) => {
    const pieces = typeset(word);
    return [...(found[start + i].length ? [element("mark", {}, ...pieces)] : pieces), " "];
  });
  return start + EXCERPT < words.length ? [...shown, "…"] : shown;
}

export function item(hit) {
  const { number, title } = hit.page;
  const where = [number && `Chapter ${number}`, hit.kind !== "page" && title].filter(Boolean).join(" · ");
  const link = element("a", { href: hit.address }, ...typeset(hit.title));
  return element("li", {}, link, element("small", {}, where), element("p", {}, ...excerpt(hit)));
}
