/** A visitor's table. The browser keeps the file, so that it can be sent again to a server that has lost it. */

/** @param {HTMLElement} root @param {import("./store.js").Store} store */
export function listenToUploads(root, store) {
  /** @type {File | undefined} */
  let file;
  const address = (query) => new URL(`lstsq/upload?${new URLSearchParams(query)}`, location.href);

  async function upload() {
    const response = await fetch(address({ name: file.name }), { method: "POST", body: file });
    store.own._upload = response.ok ? (await response.json()).token : "";
  }

  root.addEventListener("change", async ({ target }) => {
    if (!target.matches("input[data-upload]") || !target.files.length) return;
    [file] = target.files;
    await upload();
    store.send(JSON.parse(target.dataset.upload));
  });
  store.onMissingUpload = () => upload().then(() => store.refresh());
}
