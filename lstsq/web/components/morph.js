/** Bring an element's contents in line with new markup, keeping focus, scroll position and what is being typed. */

/** @type {WeakMap<Element, number>} the serial number of each input's latest operation */
export const edits = new WeakMap();

const PAINTED = "[data-scene], [data-chart]";
const FIELDS = "input, select, textarea";

/** @param {Element} old @param {Element} next */
function sameThing(old, next) {
  if (old.nodeName !== next.nodeName) return false;
  if (!(old instanceof Element)) return true;
  return ["data-scene", "data-chart", "type", "data-key"].every(
    (name) => old.getAttribute(name) === next.getAttribute(name),
  );
}

/** @param {any} old @param {any} next @param {number} shown */
function update(old, next, shown) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  // A field's value is no part of its markup, so fields are always visited.
  if (old.isEqualNode(next) && !old.matches(FIELDS) && !old.querySelector(FIELDS)) return;
  // Whether a fold or dialog is open is the reader's business.
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !next.hasAttribute(name) && !old.matches(PAINTED)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (name === "open" || (name === "class" && old.matches(PAINTED))) continue;
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.hasAttribute("data-scene") || old.hasAttribute("data-chart")) return;
  const { value, checked } = next;
  children(old, next, shown);
  if (!old.matches(FIELDS) || (edits.get(old) ?? 0) > shown || old.type === "file") return;
  if (old.value !== value && !old.hasAttribute("data-upload")) old.value = value;
  if (old.checked !== checked) old.checked = checked;
}

/** When a grid changes shape, the cell being typed in must stay that cell. @param {Element} parent @param {any[]} wanted */
function alignFocus(parent, wanted) {
  const cell = /** @type {HTMLElement} */ (document.activeElement);
  if (cell?.parentNode !== parent || !cell.dataset.row) return;
  const goal = wanted.findIndex((node) => node.ariaLabel === cell.ariaLabel);
  let place = [...parent.childNodes].indexOf(cell);
  for (; place < goal; place++) cell.before("");
  for (; goal >= 0 && place > goal; place--) cell.previousSibling.remove();
}

/** @param {Element} parent @param {Node} source @param {number} shown */
function children(parent, source, shown) {
  const wanted = [...source.childNodes];
  alignFocus(parent, wanted);
  wanted.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) parent.append(next);
    else if (sameThing(old, next)) update(old, next, shown);
    else old.replaceWith(next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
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
