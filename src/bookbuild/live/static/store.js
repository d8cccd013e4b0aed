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

// Calls back when the work is cleared, or changed by another tab, or while this page was away.
// The argument is the name of the one record that changed, if that is known.
export function onOutsideChange(callback) {
  addEventListener("workchange", ({ detail }) => detail.own || callback());
  addEventListener("pageshow", ({ persisted }) => persisted && names().length && callback());
  addEventListener("storage", ({ key }) => {
    if (key === null) callback();
    else if (key.startsWith(PREFIX)) callback(key.slice(PREFIX.length));
  });
}
