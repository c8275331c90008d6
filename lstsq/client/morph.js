/** Bring an element's contents in line with new markup, keeping focus, scroll position and what is being typed. */

/** @type {WeakMap<Element, number>} the serial number of each input's latest operation */
export const edits = new WeakMap();

const FIELDS = "input, select, textarea";
const IDENTITY = ["data-scene", "data-chart", "type", "data-key"];

/** @param {Node} old @param {Node} next */
function sameThing(old, next) {
  if (old.nodeName !== next.nodeName) return false;
  if (!(old instanceof HTMLElement && next instanceof HTMLElement)) return true;
  return IDENTITY.every((name) => old.getAttribute(name) === next.getAttribute(name));
}

/** @param {Node} old @param {Node} next @param {number} shown */
function update(old, next, shown) {
  if (!(old instanceof Element && next instanceof Element)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  const isField = "form" in old && old.matches(FIELDS);
  // A field's value is no part of its markup, so fields are always visited.
  if (!isField && old.isEqualNode(next) && !old.querySelector(FIELDS)) return;
  const isPainted = old.hasAttribute("data-scene") || old.hasAttribute("data-chart");
  // Whether a fold or dialog is open is the reader's business.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name) && !isPainted) old.removeAttribute(name);
  }
  for (const name of next.getAttributeNames()) {
    if (name === "open" || (name === "class" && isPainted)) continue;
    const value = next.getAttribute(name) ?? "";
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (isPainted) return;
  const field = /** @type {HTMLInputElement} */ (old);
  const { value, checked } = /** @type {HTMLInputElement} */ (next);
  children(old, next, shown);
  if (!isField || (edits.get(old) ?? 0) > shown || old.hasAttribute("data-upload")) return;
  if (field.value !== value) field.value = value;
  if (field.checked !== checked) field.checked = checked;
}

/** @param {Node} node */
const cellName = (node) => node instanceof HTMLInputElement && node.getAttribute("aria-label");

/** When a grid changes shape, each input must stay the cell that it was. @param {Element} grid @param {Node[]} wanted */
function alignCells(grid, wanted) {
  const [had, names] = [[...grid.childNodes], wanted].map((nodes) => new Set(nodes.map(cellName).filter(Boolean)));
  for (const node of [...grid.childNodes]) if (cellName(node) && !names.has(cellName(node))) node.remove();
  wanted.forEach((node, place) => {
    if (cellName(node) && !had.has(cellName(node))) grid.insertBefore(new Text(), grid.childNodes[place] ?? null);
  });
}

/** @param {Element} parent @param {Node} source @param {number} shown */
function children(parent, source, shown) {
  const wanted = [];
  for (let node = source.firstChild; node; node = node.nextSibling) wanted.push(node);
  if (parent instanceof HTMLElement && parent.hasAttribute("data-grid")) alignCells(parent, wanted);
  let old = parent.firstChild;
  for (const next of wanted) {
    const after = old?.nextSibling ?? null;
    if (!old) parent.append(next);
    else if (sameThing(old, next)) update(old, next, shown);
    else old.replaceWith(next);
    old = after;
  }
  while (old?.nextSibling) old.nextSibling.remove();
  old?.remove();
}

/**
 * @param {Element} parent
 * @param {string} markup
 * @param {number} shown the last operation that the markup reflects; inputs edited since keep their value
 */
export function morph(parent, markup, shown = Number.POSITIVE_INFINITY) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  children(parent, template.content, shown);
}
