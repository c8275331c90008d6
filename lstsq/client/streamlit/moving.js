/** Moves a live explorer into an element of Streamlit's without disturbing whoever is using it. */
import { all, pause } from "../dom.js";

const LOOK_AGAIN_MS = 100;

/** @type {Set<number>} */
const pointers = new Set();
addEventListener("pointerdown", ({ pointerId }) => pointers.add(pointerId), true);
for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(type, ({ pointerId }) => pointers.delete(pointerId), true);
}
// A button may be let go where this page does not hear of it, as over a menu.
addEventListener("pointermove", ({ pointerId, buttons }) => buttons || pointers.delete(pointerId), true);

/** Newer browsers can move an element without taking the focus from it. */
const KEEPS_FOCUS = "moveBefore" in Element.prototype;

/** Waits until a move would end no drag, and close no keyboard, list or dialog. @param {HTMLElement} node */
export async function calm(node) {
  const inUse = KEEPS_FOCUS ? "select:focus" : "input:focus, textarea:focus, select:focus, dialog";
  while (pointers.size || node.querySelector(inUse)) await pause(LOOK_AGAIN_MS);
}

/** @param {Element} node */
function scrollerAround(node) {
  let box = node.parentElement;
  while (box && !/auto|scroll/.test(getComputedStyle(box).overflowY)) box = box.parentElement;
  return box;
}

/** @param {HTMLElement} node @param {HTMLElement} parent */
export function move(node, parent) {
  if (node.parentNode === parent) return;
  const scrolled = [node, ...all(node, "*")].filter((box) => box.scrollTop || box.scrollLeft);
  const places = scrolled.map((box) => [box.scrollLeft, box.scrollTop]);
  const [focused] = all(node, ":focus");
  const top = scrollerAround(node)?.scrollTop ? node.getBoundingClientRect().top : undefined;
  if (KEEPS_FOCUS && node.isConnected && parent.isConnected) parent.moveBefore?.(node, null);
  else parent.append(node);
  if (focused !== document.activeElement) focused?.focus({ preventScroll: true });
  for (const [index, box] of scrolled.entries()) box.scrollTo(places[index][0], places[index][1]);
  if (top !== undefined) scrollerAround(node)?.scrollBy(0, node.getBoundingClientRect().top - top);
}
