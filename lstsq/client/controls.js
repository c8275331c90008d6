/** Turns presses, typing and keys on the page's controls into operations. */
import { copyText, savePicture } from "./files.js";
import { edits } from "./morph.js";

const COPIED_MS = 1500;

/** @typedef {import("./store.js").Store} Store */

/** @param {Store} store @param {string} key @param {string} value */
const set = (store, key, value) => store.send({ do: "set", key, value });

/** @type {Record<string, (store: Store, control: HTMLElement) => unknown>} what the browser does by itself */
const COMMANDS = {
  undo: (store) => store.travel("undo"),
  redo: (store) => store.travel("redo"),
  theme: (store) =>
    set(store, "theme", getComputedStyle(document.documentElement).colorScheme === "dark" ? "light" : "dark"),
  present: (store) => {
    set(store, "view", "present");
    document.documentElement.requestFullscreen?.().catch(() => {});
  },
  leave: (store) => (document.fullscreenElement ? document.exitFullscreen() : set(store, "view", "")),
  copy: async (_, control) => {
    await copyText(control.dataset.text ?? "", control);
    control.classList.add("done");
    setTimeout(() => control.classList.remove("done"), COPIED_MS);
  },
  "save-svg": (store) => savePicture(store.root, store.page, "svg"),
  "save-png": (store) => savePicture(store.root, store.page, "png"),
};

/** @param {Store} store @param {HTMLInputElement} input @param {boolean} held */
function sendValue(store, input, held) {
  const source = input.dataset.op ?? "";
  const value = input.type === "checkbox" ? String(Number(input.checked)) : input.value;
  const op = { ...JSON.parse(source), value, ...(input.type === "range" && { held }) };
  edits.set(input, store.send(op, input.type === "checkbox" ? "" : source));
}

/** @param {HTMLElement} root @param {Store} store @param {KeyboardEvent} event */
function pressKey(root, store, event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.defaultPrevented || event.altKey || root.querySelector("dialog")) return;
  const typing = target.matches("input:not([type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey) {
    // By position too, so that the shortcut works with a Korean layout switched on.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
    if (!["z", "y"].includes(letter) || (typing && !target.matches("[data-grid] input, [type=range]"))) return;
    event.preventDefault();
    store.travel(letter === "y" || event.shiftKey ? "redo" : "undo");
    return;
  }
  if (typing && !/^(Page|Escape)/.test(event.key)) return;
  const control = root.querySelector(`[data-keys~="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (control).click();
}

/** @param {HTMLElement} root @param {Store} store */
export function listenToControls(root, store) {
  root.addEventListener("click", (event) => {
    const control = event.target.closest("button, a[data-page]");
    if (!control || (control.dataset.page && (event.ctrlKey || event.metaKey || event.shiftKey))) return;
    if (control.dataset.op) store.send(JSON.parse(control.dataset.op));
    COMMANDS[control.dataset.do]?.(store, control);
    if (!control.dataset.page) return;
    event.preventDefault();
    store.open(control.dataset.page);
  });
  // A link that is opened in a new tab, or copied, takes the problem along too.
  for (const type of ["pointerdown", "focusin"]) {
    root.addEventListener(type, (event) => {
      const link = event.target.closest("a[data-page]");
      if (link) link.search = location.search;
    });
  }
  root.addEventListener("input", ({ target }) => target.dataset.op && sendValue(store, target, true));
  root.addEventListener("change", ({ target }) => target.type === "range" && sendValue(store, target, false));
  // A slider that is let go where it started fires no "change".
  root.addEventListener("pointerup", ({ target }) => target.type === "range" && sendValue(store, target, false));
  root.addEventListener("close", ({ target }) => store.send(JSON.parse(target.dataset.close)), true);
  document.addEventListener("keydown", (event) => pressKey(root, store, event));
  document.addEventListener("fullscreenchange", () => document.fullscreenElement || set(store, "view", ""));
}
