/** Turns presses, typing and keys on the page's controls into operations. */
/** @import {Page} from "./page.js" */
/** @import {Store} from "./store.js" */
import { all, operation, source, sourceField } from "./dom.js";
import { copyText, savePicture } from "./files.js";
import { sendTyping } from "./typing.js";

const COPIED_MS = 1500;

/** What the browser does by itself. @param {Page} page @param {Store} store @returns {Record<string, (control: HTMLElement) => unknown>} */
function commands(page, store) {
  const set = (/** @type {string} */ key, /** @type {string} */ value) => store.send({ do: "set", key, value });
  let usualView = "";
  let isFull = false;
  document.addEventListener("fullscreenchange", () => {
    if (isFull && !document.fullscreenElement) set("view", usualView);
    isFull &&= Boolean(document.fullscreenElement);
  });
  return {
    undo: () => store.travel("undo"),
    redo: () => store.travel("redo"),
    theme: () => set("theme", page.isDark ? "light" : "dark"),
    present: async () => {
      usualView = store.state.view ?? "";
      set("view", "present");
      await document.documentElement.requestFullscreen?.().catch(() => {});
      isFull = Boolean(document.fullscreenElement);
    },
    leave: () => (isFull ? document.exitFullscreen?.() : set("view", usualView)),
    copy: async (control) => {
      await copyText(control.dataset.text ?? "", control);
      control.classList.add("done");
      setTimeout(() => control.classList.remove("done"), COPIED_MS);
    },
    show: ({ dataset }) => all(page.root, `[data-place="${dataset.target}"]`)[0]?.scrollIntoView({ block: "center" }),
    "save-svg": () => savePicture(page.root, store, "svg"),
    "save-png": () => savePicture(page.root, store, "png"),
  };
}

/** @param {Store} store @param {HTMLInputElement | null} input @param {boolean} held */
function sendValue(store, input, held) {
  if (!input) return;
  const value = input.type === "checkbox" ? String(Number(input.checked)) : input.value;
  sendTyping(store, input, operation(input.dataset.op), { value, ...(input.type === "range" && { held }) });
}

/** @param {HTMLElement} root @param {Store} store @param {KeyboardEvent} event */
function pressKey(root, store, event) {
  if (event.altKey || root.querySelector("dialog")) return;
  const typing = source(event, "input:not([type=checkbox]), select, textarea");
  if (event.ctrlKey || event.metaKey) {
    // By position too, so that the shortcut works with a Korean layout switched on.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toLowerCase() : event.code.slice(3).toLowerCase();
    if (!["z", "y"].includes(letter) || (typing && !typing.matches("[data-grid] input, [type=range]"))) return;
    event.preventDefault();
    store.travel(letter === "y" || event.shiftKey ? "redo" : "undo");
    return;
  }
  if (typing && !/^(Page|Escape)/.test(event.key)) return;
  const [control] = all(root, `[data-keys~="${CSS.escape(event.key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
}

/** @param {Page} page @param {Store} store @param {HTMLElement} root */
function listenToLinks(page, store, root) {
  root.addEventListener("click", (event) => {
    const { page: name, op } = source(event, "a[data-page]")?.dataset ?? {};
    if (!name || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (op) store.open(name, operation(op));
    else if (name === store.shownPage) store.open(name);
    // What the page hands on depends on edits that may still be on their way.
    else store.whenIdle(() => store.open(name, page.shown?.onward.op));
  });
  // A link that is opened in a new tab, or copied, takes the problem along too.
  for (const type of ["pointerdown", "focusin"]) {
    root.addEventListener(type, (event) => {
      const link = source(event, "a[data-page]:not([data-op])");
      if (link instanceof HTMLAnchorElement) link.search = page.shown?.onward.query ?? "";
    });
  }
}

/** @param {Page} page @param {Store} store @param {import("./attention.js").Attention} attention */
export function listenToControls(page, store, attention) {
  const known = commands(page, store);
  for (const root of page.roots) {
    listenToLinks(page, store, root);
    root.addEventListener("click", (event) => {
      const button = source(event, "button");
      if (button?.dataset.op) store.send(operation(button.dataset.op));
      if (button?.dataset.do) known[button.dataset.do](button);
    });
  }
  const { root } = page;
  root.addEventListener("input", (event) => sendValue(store, sourceField(event, "[data-op]"), true));
  // A slider that is let go where it started fires no "change".
  for (const type of ["change", "pointerup"]) {
    root.addEventListener(type, (event) => sendValue(store, sourceField(event, "[type=range]"), false));
  }
  root.addEventListener("close", (event) => store.send(operation(source(event, "dialog")?.dataset.close)), true);
  attention.listen("keydown", (event) => pressKey(root, store, event));
}
