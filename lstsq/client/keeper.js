/** What the browser keeps beyond a tab: some keys of the state, and uploaded files. docs/links.md gives the format. */
/** @import {Frame, State} from "./types.js" */
import { withStorage } from "./dom.js";

const DATABASE = "lstsq";
const FILES = "files";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) });
  });

/** @template T @param {(files: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} once it is on disk */
async function withFiles(use) {
  const opening = indexedDB.open(DATABASE, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
  const database = await outcome(opening);
  const change = database.transaction(FILES, "readwrite");
  const request = use(change.objectStore(FILES));
  database.close();
  return new Promise((resolve, reject) => {
    Object.assign(change, { oncomplete: () => resolve(request.result), onabort: () => reject(change.error) });
  });
}

export class Keeper {
  /** @type {Frame["kept"]} as the last frame had them */
  known = {};
  /** @type {string[]} the files that are meant to be on disk */
  listed = [];
  /** @type {Map<string, File>} files taken off the disk, which undo may yet ask for, and those that did not fit */
  spare = new Map();

  /** @param {import("./store.js").Store} store @param {string} name */
  constructor(store, name) {
    this.store = store;
    this.prefix = `lstsq/1/${name}/`;
    store.listeners.confirmed.push((frame, ops) => {
      if (ops.some((op) => op.do === "erase")) this.erase();
      this.write(frame);
    });
    // Or this tab would write its older list of tables or answers over another's.
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.prefix) ?? true) store.send({ do: "recall", kept: this.read() }, "storage");
    });
  }

  read() {
    /** @type {State} */
    const kept = {};
    withStorage(() => {
      for (const [key, value] of Object.entries(localStorage)) {
        if (key.startsWith(this.prefix)) kept[key.slice(this.prefix.length)] = value;
      }
    });
    return kept;
  }

  /** Only changes are written, so a frame from before the recall erases nothing. @param {Frame} frame */
  write({ kept, files }) {
    for (const [key, value] of Object.entries(kept)) {
      if (value === (this.known[key] ?? null)) continue;
      const name = this.prefix + key;
      withStorage(() => (value === null ? localStorage.removeItem(name) : localStorage.setItem(name, value)));
    }
    this.known = kept;
    for (const id of this.listed) if (!files.includes(id)) this.drop(id);
    for (const [id, file] of this.spare) if (files.includes(id) && !this.listed.includes(id)) this.keep(id, file);
    this.listed = files;
  }

  /** As bytes, which a private window of Safari takes too. False if there is no room. @param {string} id @param {File} file */
  async keep(id, file) {
    try {
      const record = { name: file.name, bytes: await file.arrayBuffer() };
      this.spare.set(id, new File([record.bytes], file.name)); // a copy, since the user's own may move or change
      await withFiles((files) => files.put(record, this.prefix + id));
      return this.spare.delete(id);
    } catch {
      return false;
    }
  }

  /** Nothing is left for undo or Back to find. */
  async erase() {
    this.listed = [];
    this.store.history.take();
    await withFiles((files) => files.delete(IDBKeyRange.bound(this.prefix, `${this.prefix}\uffff`))).catch(() => {});
    this.spare.clear();
  }

  /** @param {string} id */
  async drop(id) {
    const file = await this.find(id);
    if (file) this.spare.set(id, file);
    await withFiles((files) => files.delete(this.prefix + id)).catch(() => {});
  }

  /** @param {string} id */
  async find(id) {
    if (this.spare.has(id)) return this.spare.get(id);
    const record = await withFiles((files) => files.get(this.prefix + id)).catch(() => undefined);
    return record ? new File([record.bytes], record.name) : undefined;
  }
}
