/** Pointing at something with `data-lights` highlights everything whose `data-link` shares a word with it. */

let words = "";

/** @param {HTMLElement} root */
export function relight(root) {
  for (const node of root.querySelectorAll(".lit")) node.classList.remove("lit");
  if (!words) return;
  const selector = words.split(" ").map((word) => `[data-link~="${CSS.escape(word)}"]`);
  for (const node of root.querySelectorAll(selector.join())) node.classList.add("lit");
}

/** Lights up `next`, and scrolls each `data-follow` box to its lit row. @param {HTMLElement} root @param {string} next @param {Element} source */
export function pointAt(root, next, source) {
  words = next;
  relight(root);
  for (const box of root.querySelectorAll("[data-follow]")) {
    const row = box.contains(source) ? null : box.querySelector("tr.lit")?.getBoundingClientRect();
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
      const next = event.target.closest("[data-lights]")?.dataset.lights ?? "";
      if (next === words || event.target.querySelector(":scope > .handles > .held")) return;
      pointAt(root, next, event.target);
    });
  }
}
