// The page's state: a flat table of text, kept after the # of the address so that a link reproduces the page.

const LONGEST_ADDRESS = 1_000_000; // Browsers drop longer ones.
const PAUSE = 200; // ms. Browsers refuse a flood of changes to the address.

export const state = new Map();
let writing;

export function readAddress() {
  clearTimeout(writing);
  state.clear();
  for (const [key, value] of new URLSearchParams(location.hash.slice(1))) state.set(key, value);
}

/** Set each key, or remove it if its value is null. A `step` is a change that the Back button should undo. */
export function change(changes, { step = false } = {}) {
  if (step) writeAddress("replaceState");
  for (const [key, value] of Object.entries(changes)) value === null ? state.delete(key) : state.set(key, value);
  clearTimeout(writing);
  if (step) writeAddress("pushState");
  else writing = setTimeout(writeAddress, PAUSE, "replaceState");
}

/** The changes that remove every key for which `test` holds. */
export function without(test) {
  return Object.fromEntries([...state.keys()].filter(test).map((key) => [key, null]));
}

export function snapshot() {
  return JSON.stringify(Object.fromEntries(state));
}

export function address() {
  const query = new URLSearchParams([...state]).toString().replace(/%(2C|2F|3A)/g, decodeURIComponent);
  return query && query.length < LONGEST_ADDRESS ? `#${query}` : "";
}

function writeAddress(method) {
  const hash = address();
  if (hash !== location.hash) history[method](null, "", location.pathname + hash);
}
