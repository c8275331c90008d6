/** A download that is too long for one message comes in parts, each of which names the operation for the next. */
import { saveFile } from "./files.js";
import { showProgress } from "./progress.js";

/**
 * Takes the parts out of the frames before they are painted.
 * @param {HTMLElement} root @param {import("./store.js").Store} store
 * @returns {() => void} abandons the download
 */
export function gatherParts(root, store) {
  /** @type {Blob[]} */
  let parts = [];
  let expected = "0";
  /** The serial number of the operation that brings the next part. */
  let awaited = 0;

  function end() {
    if (awaited) showProgress(root, "");
    [parts, expected, awaited] = [[], "0", 0];
  }

  /** @param {Record<string, string>} part */
  function take({ name, type, text, start, stop, of, next }) {
    if (start !== expected) return;
    parts.push(new Blob([text]));
    if (!next) {
      saveFile(name, new Blob(parts, { type }));
      return end();
    }
    expected = stop;
    awaited = store.send(JSON.parse(next));
    showProgress(root, "saving", Number(stop) / Number(of));
  }

  const paint = store.onFrame;
  store.onFrame = (frame) => {
    const part = frame.download?.start ? frame.download : null;
    paint(part ? { ...frame, download: null } : frame);
    if (part) take(part);
    if (awaited && store.shown >= awaited) end(); // it was answered without its part
  };
  return end;
}
