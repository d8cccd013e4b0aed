// Names under which live cells are saved. A cell has no label, so it is known by its printed code.
import * as store from "./store.js";

const LEAST_LIKENESS = 0.5;

function hash(text) {
  let value = 0x811c9dc5; // FNV-1a
  for (const character of text) value = Math.imul(value ^ character.codePointAt(0), 0x01000193);
  return (value >>> 0).toString(16);
}

// The share of their words that two pieces of code have in common.
function likeness(one, other) {
  const [first, second] = [one, other].map((code) => new Set(String(code).match(/\w+/g)));
  return [...first].filter((word) => second.has(word)).length / new Set([...first, ...second]).size;
}

// Returns a name for each of a page's cells. If a new edition has reworded a cell, the work that
// was saved for it moves to the cell most like it.
export function nameCells(page, originals) {
  const names = [];
  for (const original of originals) {
    let name = `${page} ${hash(original)}`;
    while (names.includes(name)) name += "+";
    names.push(name);
  }
  for (const orphan of store.names().filter((name) => name.startsWith(`${page} `) && !names.includes(name))) {
    const { code, original } = store.load(orphan);
    const scores = originals.map((each, place) => (store.load(names[place]).code === undefined && likeness(each, original)) || 0);
    const best = scores.indexOf(Math.max(...scores));
    if (scores[best] >= LEAST_LIKENESS && store.save(names[best], { code, original: originals[best] })) {
      store.save(orphan, { code: undefined, original: undefined });
    }
  }
  return names;
}
