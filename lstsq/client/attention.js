/** Keys, pastes and drops reach the whole document. This tells which of them are meant for one explorer. */
import { source } from "./dom.js";

const FRAME = ".lstsq-frame";
const CONTROL = "input, textarea, select, button, a, summary, [contenteditable], [role=slider], [role=dialog]";

export class Attention {
  /** @param {import("./page.js").Page} page @param {boolean} isDefault whether it has the events that no other has */
  constructor(page, isDefault) {
    this.frames = page.frames;
    this.isLatest = isDefault;
    for (const type of ["pointerdown", "focusin"]) {
      const notice = (/** @type {Event} */ event) => {
        const frame = source(event, FRAME);
        this.isLatest = frame ? this.frames.includes(frame) : isDefault;
      };
      document.addEventListener(type, notice, true);
    }
  }

  /**
   * @template {keyof DocumentEventMap} Type
   * @param {Type} type @param {(event: DocumentEventMap[Type]) => void} handle
   */
  listen(type, handle) {
    document.addEventListener(type, (event) => {
      const frame = source(event, FRAME);
      const isMine = frame ? this.frames.includes(frame) : this.isLatest && !source(event, CONTROL);
      if (isMine && !event.defaultPrevented) handle(event);
    });
  }
}
