// Fields and buttons. A control sets the key of its name, and may say more:
//   data-set      other keys to set, as JSON
//   data-clear    the beginnings of keys to remove; a whole sidebar may say this for its controls
//   data-keep     the only keys to keep
//   data-go       another page to open with this state
//   data-redraws  the part that follows while a slider is being moved

import { redraw } from "./parts.js";
import { address, change, without } from "./state.js";

export function onInput({ target }) {
  if (!target.name) return;
  for (const twin of target.closest(".slider")?.querySelectorAll("input") ?? []) {
    if (twin !== target && Number.isFinite(Number(target.value))) twin.value = target.value;
  }
  apply(target, target.matches("select"));
  redraw(target.dataset.redraws ? document.querySelector(`[data-part="${target.dataset.redraws}"]`) : partOf(target));
}

/** Once a slider is let go, its own part catches up. */
export function onChange({ target }) {
  if (target.dataset.redraws) redraw(partOf(target));
}

export function onClick(button) {
  if (button.dataset.go) return location.assign(button.dataset.go + address());
  if (!button.matches("[name], [data-set], [data-clear], [data-keep]")) return;
  apply(button, true);
  redraw(partOf(button));
}

function apply(control, step) {
  const words = (text) => text?.match(/\S+/g) ?? [];
  const clear = [control, control.closest("aside")].flatMap((element) => words(element?.dataset.clear));
  const keep = words(control.dataset.keep);
  const goes = (key) => ("keep" in control.dataset ? !keep.includes(key) : clear.some((head) => key.startsWith(head)));
  const own = control.name ? { [control.name]: control.value } : {};
  change({ ...without(goes), ...JSON.parse(control.dataset.set ?? "{}"), ...own }, { step });
}

function partOf(control) {
  return control.closest("[data-part]");
}
