/** Pointing at something with `data-lights` highlights everything whose `data-link` shares a word with it. */
import { all, source } from "./dom.js";

/** @type {WeakMap<Element, string>} the words that are lit in each explorer */
const lit = new WeakMap();

/** @param {Element} node */
const rootOf = (node) => node.closest(".lstsq") ?? node;

/** @param {HTMLElement | Element} within */
export function relight(within) {
  for (const node of all(within, ".lit")) node.classList.remove("lit");
  const words = lit.get(rootOf(within));
  if (!words) return;
  const selector = words.split(" ").map((word) => `[data-link~="${CSS.escape(word)}"]`);
  for (const node of all(within, selector.join())) node.classList.add("lit");
}

/** Lights up `words`, and scrolls each `data-follow` box to its lit row. @param {Element} pointed @param {string} words */
export function pointAt(pointed, words) {
  const root = rootOf(pointed);
  lit.set(root, words);
  relight(root);
  for (const box of all(root, "[data-follow]")) {
    const row = box.contains(pointed) ? null : box.querySelector("tr.lit")?.getBoundingClientRect();
    if (!row) continue;
    const { top, bottom } = box.getBoundingClientRect();
    const start = top + (box.querySelector("thead")?.offsetHeight ?? 0);
    if (row.top < start - 1 || row.bottom > bottom + 1) box.scrollTop += (row.top + row.bottom - start - bottom) / 2;
  }
}

/** @param {HTMLElement} root */
export function listenToPointing(root) {
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, (event) => {
      const pointed = /** @type {Element} */ (event.target);
      const words = source(event, "[data-lights]")?.dataset.lights ?? "";
      if (words !== (lit.get(root) ?? "") && !pointed.querySelector(":scope > .handles > .held"))
        pointAt(pointed, words);
    });
  }
}
