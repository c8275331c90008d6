/** Saves what frames offer. A file too long for one message comes in parts, each naming the operation for the next. */
import { operation } from "./dom.js";
import { saveFile } from "./files.js";
import { showProgress } from "./progress.js";

/** @param {HTMLElement} root @param {import("./store.js").Store} store @returns {() => void} abandons the parts */
export function saveDownloads(root, store) {
  /** @type {Blob[]} */
  let parts = [];
  let expected = "0";
  /** The serial number of the operation that brings the next part. */
  let awaited = 0;
  /** @type {string | undefined} */
  let before;

  function end() {
    if (awaited) showProgress(root, "");
    [parts, expected, awaited] = [[], "0", 0];
  }

  /** @param {Record<string, string>} part */
  function take({ name, type, text, start, stop, of, next }) {
    if (!start) return saveFile(name, new Blob([text], { type }));
    if (start !== expected) return;
    parts.push(new Blob([text]));
    if (!next) {
      saveFile(name, new Blob(parts, { type }));
      return end();
    }
    expected = stop;
    awaited = store.send(operation(next));
    showProgress(root, "saving", Number(stop) / Number(of));
  }

  store.listeners.shown.push(({ download, overlaps }) => {
    if (download && !(overlaps && download.text === before)) take(download);
    before = download?.text;
    if (awaited && store.shown >= awaited) end(); // it was answered without its part
  });
  return end;
}
