/** A visitor's table: chosen, dropped or pasted. The browser keeps it, to send again to a server that has lost it. */
import { gatherParts } from "./parts.js";
import { showProgress } from "./progress.js";

const ROUTE = "lstsq/upload";
const MOST_RESENDS = 3;
const CAUSES = { 413: "large", 503: "busy" };

/** @typedef {import("./store.js").Store} Store */

class Uploader {
  /** @type {File | undefined} the table in use */
  file;
  /** @type {XMLHttpRequest | undefined} */
  request;
  /** How often it was sent again without one frame being made from it. */
  resends = 0;

  /** @param {HTMLElement} root @param {Store} store */
  constructor(root, store) {
    this.root = root;
    this.store = store;
    store.onMissingUpload = () => this.resend();
  }

  /** The limits come with the page that takes tables; other pages have none. */
  get limits() {
    return this.root.querySelector(".transfer")?.dataset;
  }

  /** @param {File} file @returns {Promise<{token?: string, cause?: string}>} neither if it was cancelled */
  post(file) {
    this.request?.abort();
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    this.request = request;
    showProgress(this.root, "sending");
    return new Promise((resolve) => {
      request.upload.onprogress = ({ loaded, total }) => showProgress(this.root, "sending", loaded / (total || 1));
      request.onabort = () => resolve({});
      request.onloadend = () => {
        this.request = undefined;
        showProgress(this.root, "");
        const token = request.response?.token;
        resolve(token ? { token } : { cause: CAUSES[request.status] ?? "failed" });
      };
      request.open("POST", this.store.transport.url(ROUTE, { name: file.name }));
      request.send(file);
    });
  }

  /** Free the server's copy. */
  withdraw() {
    const token = this.store.own._upload;
    if (!token) return;
    fetch(this.store.transport.url(ROUTE, { token }), { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /** @param {File | undefined} file @param {string} token empty rather than absent, to override the state's */
  use(file, token) {
    this.withdraw();
    this.file = file;
    this.store.own._upload = token;
    this.root.toggleAttribute("data-uploaded", Boolean(file));
  }

  end() {
    this.request?.abort();
    this.use(undefined, "");
  }

  /** The table before it stays in use until this one has arrived. @param {File} file */
  async send(file) {
    const isLarge = file.size > Number(this.limits.largestFile);
    const { token, cause } = isLarge ? { cause: "large" } : await this.post(file);
    if (token) {
      this.resends = 0;
      this.use(file, token);
      // Not an operation, which another page would drop if the visitor has gone there meanwhile.
      this.store.own._filenumber = String(Number(this.store.own._filenumber ?? 0) + 1);
    }
    if (cause) this.store.send({ do: "transfer-fault", cause });
    else if (token) this.store.refresh();
  }

  async resend() {
    const { store, file } = this;
    if (this.request) return void this.request.addEventListener("loadend", () => setTimeout(() => store.refresh()));
    if (!file) return store.refresh();
    this.resends = store.state._upload === store.own._upload ? 1 : this.resends + 1;
    const { token } = this.resends > MOST_RESENDS ? {} : await this.post(file);
    if (token) {
      this.use(file, token);
    } else if (this.file === file && !this.request) {
      this.use(undefined, "");
      // What was done to the lost table must not be done to the one that takes its place.
      store.pending = store.pending.filter(({ op }) => op.do === "set");
      store.send({ do: "transfer-fault", cause: "lost" });
    }
    store.refresh();
  }

  /** A short text goes into the link, and a long one is uploaded. @param {string} text @param {object} [cell] */
  paste(text, cell) {
    const longest = Number(this.limits.longestPaste);
    if (text.length > longest || new URLSearchParams({ text }).toString().length > longest) {
      return this.send(new File([text], ""));
    }
    this.end();
    this.store.send({ do: "data-paste", ...cell, value: text });
  }
}

/** @param {Uploader} uploader @param {ClipboardEvent} event */
function paste(uploader, event) {
  const { target, clipboardData } = event;
  const text = clipboardData.getData("text/plain");
  const inCell = target.matches?.("[data-grid] input");
  const inField = target.matches?.("input:is([type=text], [type=number]), textarea:not([data-upload])");
  if (!uploader.limits || inField || uploader.root.querySelector("dialog")) return;
  const file = [...clipboardData.files].find(({ type }) => !type.startsWith("image/"));
  if (!file && !/[\n\r\t]/.test(text.trim())) return;
  event.preventDefault();
  if (file) uploader.send(file);
  else uploader.paste(text, inCell ? { row: target.dataset.row, column: target.dataset.column } : {});
}

/** @param {HTMLElement} root @param {Uploader} uploader */
function listenToDrops(root, uploader) {
  const takes = (/** @type {DragEvent} */ event) => uploader.limits && event.dataTransfer.types.includes("Files");
  document.addEventListener("dragover", (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    root.dataset.dropping = "";
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || delete root.dataset.dropping);
  document.addEventListener("drop", (event) => {
    delete root.dataset.dropping;
    if (!takes(event)) return;
    event.preventDefault();
    if (event.dataTransfer.files.length) uploader.send(event.dataTransfer.files[0]);
  });
}

/** @param {HTMLElement} root @param {Store} store */
export function listenToUploads(root, store) {
  const uploader = new Uploader(root, store);
  const abandonDownload = gatherParts(root, store);
  const buttons = {
    use() {
      const { value } = root.querySelector("[data-upload=text]");
      if (value.trim()) uploader.paste(value);
    },
    remove() {
      uploader.end();
      store.refresh();
    },
    cancel() {
      uploader.request?.abort();
      abandonDownload();
    },
  };
  root.addEventListener("click", ({ target }) => buttons[target.closest("button")?.dataset.upload]?.());
  root.addEventListener("change", ({ target }) => {
    if (target.dataset.upload !== "file" || !target.files.length) return;
    uploader.send(target.files[0]);
    target.value = ""; // so that the same file can be chosen again once it is corrected
  });
  // Before the control's own operation is sent.
  root.addEventListener("input", ({ target }) => target.dataset.upload === "end" && uploader.end(), true);
  document.addEventListener("paste", (event) => paste(uploader, event));
  addEventListener("pagehide", () => uploader.withdraw());
  listenToDrops(root, uploader);
}
