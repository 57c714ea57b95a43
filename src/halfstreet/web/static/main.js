// Which event goes where.

import * as cards from "./cards.js";
import * as controls from "./controls.js";
import * as files from "./files.js";
import * as matrix from "./matrix.js";
import { page, redraw, stop } from "./parts.js";
import { readAddress } from "./state.js";
import * as trainer from "./trainer.js";

page.addEventListener("input", (event) => {
  const editor = event.target.closest("#matrix");
  editor ? matrix.edit(editor) : controls.onInput(event);
});

page.addEventListener("change", (event) => {
  event.target.type === "file" ? files.open(event.target) : controls.onChange(event);
});

page.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button || button.ariaDisabled === "true") return;
  if (button.matches("[data-download]")) files.download(button);
  else if (button.matches("#matrix *")) matrix.edit(button.closest("#matrix"), button.dataset);
  else if (button.matches("[data-card]")) cards.turn(button);
  else if (button.matches("[data-give]")) trainer.give(button.dataset.give);
  else if (button.matches("[data-undo]")) cards.undo();
  else controls.onClick(button);
});

page.addEventListener("submit", (event) => {
  event.preventDefault();
  trainer.give(event.target.querySelector("input").value);
});

document.getElementById("stop").addEventListener("click", stop);

function follow() {
  readAddress();
  redraw();
}

addEventListener("popstate", follow);
follow();
