/** What is typed in a field during one stay in it is one step of undo. */
/** @import {Op} from "./types.js" */
import { edits } from "./morph.js";

let stay = 0;
document.addEventListener("focusin", () => stay++, true);

/** @param {import("./store.js").Store} store @param {HTMLInputElement} field @param {Op} op @param {object} typed */
export function sendTyping(store, field, op, typed) {
  edits.set(field, store.send({ ...op, ...typed }, field.type === "checkbox" ? "" : stay + JSON.stringify(op)));
}
