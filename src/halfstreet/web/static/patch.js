// Turning what is on the page into new HTML in place, so that focus, a drag and open sections all survive.

/** With `values`, fields take the new HTML's values too; without, what the user has since entered stays. */
export function patch(element, html, values) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content, values);
  // The page's policy forbids style attributes in HTML, but not styles that a script sets.
  for (const sized of element.querySelectorAll("[data-size]")) sized.style.flexGrow = sized.dataset.size;
}

function patchChildren(old, wanted, values) {
  const [olds, news] = [old, wanted].map((parent) => [...parent.childNodes]);
  news.forEach((node, index) => {
    if (index >= olds.length) old.append(node);
    else if (olds[index].nodeName !== node.nodeName || key(olds[index]) !== key(node)) olds[index].replaceWith(node);
    else if (node.nodeType === Node.TEXT_NODE) olds[index].data = node.data;
    else patchElement(olds[index], node, values);
  });
  for (const node of olds.slice(news.length)) node.remove();
}

function patchElement(old, wanted, values) {
  // A part is drawn by a request of its own, and what is held stays as it was while the game's text is half typed.
  if (old.dataset.part || "hold" in wanted.dataset) return;
  const { value, checked } = wanted;
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && name !== "open" && name !== "style") old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.matches("textarea")) patchChildren(old, wanted, values);
  if (values && holdsState(old) && old.value !== value) old.value = value;
  if (values && checked) old.checked = true;
}

/** A matrix cell is written back in a tidier form, which must not move the caret of whoever is typing in it. */
function holdsState(element) {
  return element.matches("input:not([type=file]), textarea, select") && (element.name || !element.matches(":focus"));
}

function key(node) {
  return node.nodeType === Node.ELEMENT_NODE ? `${node.dataset.part} ${node.getAttribute("type")}` : "";
}
