// Clicking cards as they are seen. `up` holds those on the table, and `seen` those that have left the shoe.

import { redraw } from "./parts.js";
import { change, state } from "./state.js";

const before = []; // the cards before each click

export function turn(button) {
  const [up, seen] = ["up", "seen"].map((key) => state.get(key)?.match(/[^\s,;]+/g) ?? []);
  const { card, places } = button.dataset;
  before.push({ up: state.get("up") ?? null, seen: state.get("seen") ?? null });
  if (!card) lay([], [...seen, ...up]);
  else if (state.get("to") === "seen") lay(up, [...seen, card]);
  else if (up.length < places) lay([...up, card], seen);
  else if (new Set(up).size > 1) lay([], [...seen, ...up, card]); // In-Between's third card; a pair gets none.
  else lay([card], [...seen, ...up]);
}

/** After a link or a reload nothing has been clicked, and then the last card named is taken back. */
export function undo() {
  const key = state.get("up") ? "up" : "seen";
  change(before.pop() ?? { [key]: state.get(key)?.replace(/[\s,;]*[^\s,;]+[\s,;]*$/, "") || null });
  redraw();
}

function lay(up, seen) {
  change({ up: up.join(",") || null, seen: seen.join(",") || null });
  redraw();
}
