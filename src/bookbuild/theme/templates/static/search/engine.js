// Ranks the book's passages. One that the query names comes first; MiniSearch ranks the others.
import MiniSearch from "./minisearch.js";
import { stemmer } from "./stemmer.js";

export const FORMULA = /\\\((.+?)\\\)/gs;
// Of the passages that share a name, the one whose kind is earlier here comes first.
// The numbers weigh a match in the text.
const KINDS = { term: 2, symbol: 0.5, result: 1.5, page: 2, equation: 0.5, section: 1.2, figure: 0.6, exercise: 0.6, solution: 0.4, code: 0.1, source: 0.4 };
const GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau upsilon phi chi psi omega".split(" ");
const MARKS = { "\u0302": "hat", "\u0304": "bar", "\u0303": "tilde", "*": "star" };
const FILLER = new Set("a an and are do does for how i in is it of on the to what why".split(" "));

// θ̂, \hat\theta and "theta hat" have the same words.
const words = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[α-ω]/g, (letter) => ` ${GREEK[letter.charCodeAt() - "α".charCodeAt()]} `)
    .replace(/[\u0302-\u0304*]/g, (mark) => ` ${MARKS[mark]} `)
    .replace(/\p{M}|['’]s\b/gu, "")
    .match(/\d+(\.\d+)*|\p{L}+/gu) ?? [];
export const stems = (text) => words(text).filter((word) => !FILLER.has(word)).map(stemmer);

// Ways for a query to be a name, from the strictest. Only the first tells X from x.
const SPELLINGS = [
  (text) => text.normalize("NFKC").replace(/[\s$]/g, ""),
  (text) => words(text).join(" "),
  (text) => words(text).sort().join(" "),
  (text) => stems(text).sort().join(" "),
];

const response = await fetch(new URL("passages.json", import.meta.url));
const book = await response.json();
const passages = book.passages.map((passage, id) => ({ ...passage, id, page: book.pages[passage.page] }));

const order = Object.keys(KINDS);
const byKind = [...passages].sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
const named = SPELLINGS.map((spell) => {
  const found = new Map();
  for (const passage of byKind) {
    for (const name of passage.names.map(spell)) found.set(name, [...(found.get(name) ?? []), passage]);
  }
  found.delete("");
  return (query) => found.get(spell(query)) ?? [];
});

const index = new MiniSearch({
  fields: ["title", "names", "text", "code"],
  tokenize: (text) => stems(text.replace(FORMULA, " ")),
  searchOptions: { boost: { title: 3, names: 2, code: 0.3 }, boostDocument: (id) => KINDS[passages[id].kind] },
});
index.addAll(passages);

// Each is tried if those before it find nothing: all the words, misspelled words, any of the words.
const ATTEMPTS = [
  { combineWith: "AND", prefix: (stem) => stem.length > 3 },
  { combineWith: "AND", prefix: true, fuzzy: (stem) => stem.length > 3 && 0.25 },
  { combineWith: "OR", fuzzy: 0.2 },
];

// Returns the hits, best first, each with the stems that matched in it. `kind` keeps only that kind.
export function search(query, kind) {
  const filter = ({ id }) => !kind || passages[id].kind === kind;
  const matches = ATTEMPTS.reduce((found, options) => (found.length ? found : index.search(query, { ...options, filter })), []);
  const hits = [
    ...named.flatMap((find) => find(query)).filter(filter).map((passage) => ({ ...passage, matched: [] })),
    ...matches.map(({ id, terms }) => ({ ...passages[id], matched: terms })),
  ].map((hit) => ({ ...hit, address: hit.page.address + (hit.anchor && `#${hit.anchor}`) }));
  const seen = new Set();
  return hits.filter((hit) => !seen.has(hit.address) && seen.add(hit.address));
}
