/** Pointing at something with `data-lights` highlights everything whose `data-link` shares a word with it. */

let words = "";

/** @param {HTMLElement} root */
export function relight(root) {
  for (const node of root.querySelectorAll(".lit")) node.classList.remove("lit");
  if (!words) return;
  const selector = words.split(" ").map((word) => `[data-link~="${CSS.escape(word)}"]`);
  for (const node of root.querySelectorAll(selector.join())) node.classList.add("lit");
}

/** @param {HTMLElement} root */
export function listenToPointing(root) {
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, (event) => {
      const next = event.target.closest("[data-lights]")?.dataset.lights ?? "";
      if (next === words || event.target.querySelector(":scope > .handles > .held")) return;
      words = next;
      relight(root);
    });
  }
}
