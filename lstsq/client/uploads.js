/** A visitor's table: chosen, dropped or pasted. The browser keeps it, and gives it to any host that lacks it. */
/** @import {Attention} from "./attention.js" */
/** @import {Keeper} from "./keeper.js" */
/** @import {Store} from "./store.js" */
import { all, pause, randomName, source, sourceField } from "./dom.js";
import { saveDownloads } from "./downloads.js";
import { showProgress } from "./progress.js";

const MOST_RESENDS = 4;
const RESEND_MS = 1000;

class Uploader {
  sending = new AbortController();
  /** How often a file was sent again without one frame being made from it. */
  resends = 0;

  /** @param {HTMLElement} root @param {Store} store @param {Keeper} keeper */
  constructor(root, store, keeper) {
    this.root = root;
    this.store = store;
    this.keeper = keeper;
    store.supply = (id) => this.supply(id);
    store.listeners.confirmed.push(({ state }) => {
      this.resends = 0;
      root.toggleAttribute("data-uploaded", "_file" in state);
      this.withdraw([state._file, ...store.pending.map(({ op }) => op.file)]);
    });
    addEventListener("pagehide", () => this.withdraw([]));
  }

  /** The limits come with the page that takes tables; other pages have none. */
  get limits() {
    return all(this.root, ".transfer")[0]?.dataset;
  }

  /** Free the host's copies. @param {unknown[]} except */
  withdraw(except) {
    const { tokens, transport } = this.store;
    for (const [id, token] of tokens) if (!except.includes(id) && tokens.delete(id)) transport.withdraw(token);
  }

  /** @param {File} file @param {AbortSignal} signal */
  async post(file, signal) {
    const show = (/** @type {number} */ share) => showProgress(this.root, "sending", share);
    show(0);
    const delivery = await this.store.transport.upload(file, show, signal);
    showProgress(this.root, "");
    return delivery;
  }

  /** The table before it stays in use until this one has arrived, and is on disk. @param {File} chosen */
  async send(chosen) {
    const { store, keeper } = this;
    const [id, page] = [`file-${randomName()}`, store.shownPage];
    const report = (/** @type {string} */ cause) => void store.send({ do: "transfer-fault", cause });
    if (chosen.size > Number(this.limits?.largestFile)) return report("large");
    this.sending.abort();
    this.sending = new AbortController();
    const [{ token, cause }, isKept] = await Promise.all([
      this.post(chosen, this.sending.signal),
      keeper.keep(id, chosen),
    ]);
    if (token) store.tokens.set(id, token);
    if (token) store.send({ do: "file", file: id, name: chosen.name }, "", page);
    if (cause || (token && !isKept)) report(cause ?? "unkept");
    store.whenIdle(() => keeper.listed.includes(id) || keeper.drop(id));
  }

  /** An outage does not count against the file. @param {string} id */
  async supply(id) {
    const { store } = this;
    const file = await this.keeper.find(id);
    while (file && this.resends < MOST_RESENDS) {
      await pause(RESEND_MS * this.resends);
      const { token } = await this.post(file, new AbortController().signal);
      if (store.transport.connection === "lost") await pause(RESEND_MS);
      else this.resends++;
      if (token) return void store.tokens.set(id, token);
    }
    // What was done to the lost table must not be done to the one that takes its place.
    const kept = store.pending.filter(({ op, page }) => page !== store.stalled || ["set", "recall"].includes(op.do));
    store.pending = [];
    store.send(file ? { do: "transfer-fault", cause: "lost" } : { do: "file-lost" }, "", store.stalled);
    for (const { op, merge, page } of kept) store.send(op, merge, page);
  }

  /** A short text goes into the link, and a long one is uploaded. @param {string} text @param {object} [cell] */
  paste(text, cell) {
    const longest = Number(this.limits?.longestPaste);
    if (text.length > longest || new URLSearchParams({ text }).toString().length > longest) {
      return void this.send(new File([text], ""));
    }
    this.sending.abort();
    this.store.send({ do: "data-paste", ...cell, value: text });
  }
}

/** @param {Uploader} uploader @param {ClipboardEvent} event */
function paste(uploader, event) {
  const inField = source(event, "input:is([type=text], [type=number]), textarea:not([data-upload])");
  if (!event.clipboardData || !uploader.limits || inField || uploader.root.querySelector("dialog")) return;
  const text = event.clipboardData.getData("text/plain");
  const file = [...event.clipboardData.files].find(({ type }) => !type.startsWith("image/"));
  if (!file && !/[\n\r\t]/.test(text.trim())) return;
  event.preventDefault();
  const { row, column } = source(event, "[data-grid] input")?.dataset ?? {};
  if (file) uploader.send(file);
  else uploader.paste(text, { row, column });
}

/** @param {Uploader} uploader @param {Attention} attention */
function listenToDrops(uploader, attention) {
  const { dataset } = uploader.root;
  const takes = (/** @type {DragEvent} */ event) => uploader.limits && event.dataTransfer?.types.includes("Files");
  attention.listen("dragover", (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    dataset.dropping = "";
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || delete dataset.dropping);
  document.addEventListener("drop", () => delete dataset.dropping);
  attention.listen("drop", (event) => {
    if (!takes(event)) return;
    event.preventDefault();
    if (event.dataTransfer?.files.length) uploader.send(event.dataTransfer.files[0]);
  });
}

/** @param {HTMLElement} root @param {Store} store @param {Keeper} keeper @param {Attention} attention */
export function listenToUploads(root, store, keeper, attention) {
  const uploader = new Uploader(root, store, keeper);
  const abandonDownload = saveDownloads(root, store);
  root.addEventListener("click", (event) => {
    const area = source(event, "[data-upload=use]") && root.querySelector("[data-upload=text]");
    if (area instanceof HTMLTextAreaElement && area.value.trim()) uploader.paste(area.value);
    if (!source(event, "[data-upload=cancel]")) return;
    uploader.sending.abort();
    abandonDownload();
  });
  root.addEventListener("change", (event) => {
    const chooser = sourceField(event, "[data-upload=file]");
    if (!chooser?.files?.length) return;
    uploader.send(chooser.files[0]);
    chooser.value = ""; // so that the same file can be chosen again once it is corrected
  });
  attention.listen("paste", (event) => paste(uploader, event));
  listenToDrops(uploader, attention);
}
