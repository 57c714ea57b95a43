// The matrix editor: its fields, written back as the game's text.

import { redraw } from "./parts.js";
import { change } from "./state.js";

export function edit(editor, { grow, shrink } = {}) {
  const values = (within, kind) => [...within.querySelectorAll(`[data-${kind}]`)].map((input) => input.value);
  const [rows, columns] = [values(editor, "row"), values(editor, "column")];
  const cells = [...editor.querySelectorAll("tbody tr")].map((row) => values(row, "cell").map(narrowed));
  if (grow === "row") rows.push(unused("row", rows)), cells.push(columns.map(() => "0"));
  if (grow === "column") columns.push(unused("column", columns)), cells.forEach((row) => row.push("0"));
  if (shrink === "row") rows.pop(), cells.pop();
  if (shrink === "column") columns.pop(), cells.forEach((row) => row.pop());
  change({ format: "toml", text: editor.dataset.rest + toml(rows, columns, cells) }, { step: Boolean(grow ?? shrink) });
  redraw();
}

/** The marks that make a pair, as a Chinese keyboard types them. The server reads the rest. */
function narrowed(text) {
  return text.replace(/[，、（）]/g, (mark) => ({ "（": "(", "）": ")" })[mark] ?? ",");
}

function toml(rows, columns, cells) {
  const pairs = cells.flat().some((cell) => cell.includes(","));
  const payoff = (text) => (/^\s*-?(0|[1-9]\d{0,14})\s*$/.test(text) ? text.trim() : JSON.stringify(text.trim()));
  const list = (items) => `[${items.join(", ")}]`;
  const cell = (text) => (pairs ? list(pair(text).map(payoff)) : payoff(text));
  const names = (labels) => list(labels.map((label) => JSON.stringify(label)));
  const lines = cells.map((row) => `  ${list(row.map(cell))},\n`).join("");
  return `rows = ${names(rows)}\ncolumns = ${names(columns)}\npayoffs = [\n${lines}]\n`;
}

/** Among pairs, one number still means what the column player pays. */
function pair(text) {
  if (text.includes(",")) return text.replace(/^\s*\(([^()]*)\)\s*$/, "$1").split(",");
  return [text, text.trim() && Number.isFinite(Number(text)) ? String(-text) : `-(${text})`];
}

function unused(side, names) {
  let number = names.length + 1;
  while (names.includes(`${side} ${number}`)) number += 1;
  return `${side} ${number}`;
}
