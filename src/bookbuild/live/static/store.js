// The reader's work, in localStorage. docs/live-code.md gives the format.
const FORMAT = 1;

export const STATIC = new URL(".", document.currentScript.src);
// Every edition of a book has the same prefix, and another book on the same host has another.
const PREFIX = `book-work ${new URL(`../${WAY_UP}`, STATIC).pathname} `;

// Storage may be forbidden or full, and another program may have written anything there.
export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const stored = (name) => attempt(() => JSON.parse(localStorage.getItem(PREFIX + name)));
const announce = (detail) => dispatchEvent(new CustomEvent("workchange", { detail }));

export function names() {
  const keys = attempt(() => Object.keys(localStorage), []);
  return keys.filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
}

export function load(name) {
  const record = stored(name);
  return record?.format === FORMAT ? record : {};
}

// Changes some fields of a record, and tells whether that worked. An undefined field is dropped.
export function save(name, fields) {
  // A frozen edition runs this script for ever, and must leave a later one's records alone.
  if (stored(name)?.format > FORMAT) return false;
  const text = JSON.stringify({ format: FORMAT, ...load(name), ...fields });
  const saved = attempt(() => {
    if (text === JSON.stringify({ format: FORMAT })) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, text);
    return true;
  }, false);
  announce({ own: true });
  return saved;
}

export function clear() {
  for (const name of names()) localStorage.removeItem(PREFIX + name);
  announce({ own: false });
}

// A page that Back brings out of the browser's memory has missed what happened meanwhile.
let before;
const everything = () => Object.fromEntries(names().map((name) => [name, JSON.stringify(stored(name))]));
addEventListener("pagehide", () => (before = everything()));

// Calls back with the name of each record that is changed by another page, or with none for all.
export function onOutsideChange(callback) {
  addEventListener("workchange", ({ detail }) => detail.own || callback());
  addEventListener("storage", ({ key }) => {
    if (key === null) callback();
    else if (key.startsWith(PREFIX)) callback(key.slice(PREFIX.length));
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    const now = everything();
    for (const name in { ...before, ...now }) if (before[name] !== now[name]) callback(name);
  });
}
