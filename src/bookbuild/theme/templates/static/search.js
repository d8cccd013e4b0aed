// Fits Sphinx's search to a book: chapters come first, and excerpts are prose.
{
  const words = (text) => splitQuery(text.toLowerCase()).map((word) => new Stemmer().stemWord(word));
  const query = words(new URLSearchParams(location.search).get("q") ?? "");

  // By default the package's objects and the glossary's entries outrank every chapter.
  const asksForCode = query.some((word) => word.includes("_"));
  Scorer.score = ([page, title, anchor, kindOfObject, score]) => {
    if (kindOfObject) return asksForCode ? score : Scorer.term - 1 / Math.max(score, 1);
    const name = words(`${page} ${title.replace(/<[^>]*>/g, "")}`);
    const isAboutQuery = !anchor && query.every((word) => name.includes(word));
    return Math.min(score, Scorer.title - (anchor ? 1 : 0)) + (isAboutQuery ? Scorer.title : 0);
  };

  // KaTeX writes each formula three times. An excerpt keeps only the MathML's characters.
  const NOT_PROSE = `h1, script, style, svg, template, button, annotation, .katex-html, .headerlink,
    .chapter-links, .cell, .cite, details:not(.dropdown), div.math, table, pre`;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    let part = page.getElementById(anchor.slice(1)) ?? page.querySelector("main");
    if (part.matches("dt")) part = part.nextElementSibling;
    for (const element of part.querySelectorAll(NOT_PROSE)) element.remove();
    for (const title of part.querySelectorAll("h2, h3, .statement-title, .admonition-title, dt")) title.append(". ");
    return part.textContent.replace(/\s+/g, " ").replaceAll("?.", "?").trim();
  };

  // Sphinx cuts an excerpt in the middle of a word.
  const summarize = Search.makeSearchSummary;
  Search.makeSearchSummary = (...page) => {
    const excerpt = summarize(...page) ?? document.createElement("p");
    excerpt.textContent = excerpt.textContent.replace(/^\.{3}\S*/, "…").replace(/\S*\.{3}$/, "…");
    return excerpt;
  };
}
