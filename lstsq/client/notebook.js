/** The learner's practice answers are not in the link, which may be shared. The tab keeps them through a reload. */

const KEY = "_practice";

/** A frame or a privacy setting may forbid storage; the work then lasts only as long as the page. */
function withStorage(/** @type {(storage: Storage) => unknown} */ use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @param {import("./store.js").Store} store */
export function keepNotebook(store) {
  const kept = withStorage((storage) => storage.getItem(KEY));
  // Restoring is no step of the undo history.
  const restored = kept ? store.send({ do: "restore", values: { ...store.state, [KEY]: kept } }) : 0;
  const save = () => store.shown >= restored && withStorage((storage) => storage.setItem(KEY, store.state[KEY] ?? ""));
  document.addEventListener("visibilitychange", save);
  addEventListener("pagehide", save);
}
