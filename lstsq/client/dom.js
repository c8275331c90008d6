/** Small conveniences over the DOM. */

/** @param {string} tag @param {string} className @param {Node[]} children */
export function element(tag, className, children = []) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** @param {ParentNode} within @param {string} selector */
export const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** The element that an event happened in, if it or one around it matches. @param {Event} event @param {string} selector */
export const source = ({ target }, selector) =>
  /** @type {HTMLElement | null} */ (target instanceof Element ? target.closest(selector) : null);

/** @param {Event} event @param {string} selector */
export const sourceField = (event, selector) => /** @type {HTMLInputElement | null} */ (source(event, selector));

/** The operation in an attribute. @param {string | undefined} text @returns {import("./types.js").Op} */
export const operation = (text) => JSON.parse(text ?? "{}");

/** It is a secret where it has to be, also on plain HTTP, which has no `randomUUID`. */
export const randomName = () => [...crypto.getRandomValues(new Uint32Array(3))].map((n) => n.toString(36)).join("");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Blob} blob @returns {Promise<string>} */
export function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(String(reader.result)) });
    reader.readAsDataURL(blob);
  });
}

/** A frame, a privacy setting or a full disk may forbid storage. @template T @param {() => T} use */
export function withStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}
