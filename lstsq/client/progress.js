/** Shows how far a transfer has come. With no stage, the bar stands for the server's work, of unknown length. */

/** @param {HTMLElement} root @param {"sending" | "saving" | ""} stage @param {number} [share] */
export function showProgress(root, stage, share = 0) {
  root.dataset.transfer = stage;
  const bar = root.querySelector(".transfer progress");
  if (stage) bar?.setAttribute("value", String(share));
  else bar?.removeAttribute("value");
}
