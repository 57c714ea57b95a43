// Warnings about the input. Several parts may give the same one, and it shows once.

const bySource = new Map(); // the element whose request brought them

export function warn(source, messages = []) {
  bySource.set(source, messages);
  for (const element of bySource.keys()) if (!element.isConnected) bySource.delete(element);
  const lines = [...new Set([...bySource.values()].flat())];
  const list = document.getElementById("warnings");
  if (lines.join("") === list.textContent) return; // A screen reader would say them again.
  list.replaceChildren(...lines.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
}

/** What was said of the state before this one. */
export function forgetWithin(part) {
  for (const element of bySource.keys()) if (part.contains(element) || !element.dataset.part) bySource.delete(element);
}
