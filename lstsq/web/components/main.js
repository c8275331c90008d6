/** The entry point. Streamlit calls `show` on every rerun; the app itself is built once and outlives page switches. */
import { listenToControls } from "./controls.js";
import { listenToGrids } from "./grid.js";
import { listenToPointing } from "./highlight.js";
import { Page } from "./page.js";
import { Store } from "./store.js";
import { Transport } from "./transport.js";
import { listenToUploads } from "./uploads.js";

/** @type {{page: Page, store: Store, transport: Transport} | undefined} */
let app;

/** @param {any} data */
function build(data) {
  const root = document.createElement("div");
  root.className = "lstsq";
  const transport = new Transport(root);
  const store = new Store(root, data.state, transport);
  const page = new Page(root, store, transport);
  listenToControls(root, store, page);
  listenToGrids(root, store);
  listenToPointing(root);
  listenToUploads(root, store);
  return { page, store, transport };
}

/** @param {string} assets */
function loadStyle(assets) {
  if (document.getElementById("lstsq-style")) return;
  const link = Object.assign(document.createElement("link"), { id: "lstsq-style", rel: "stylesheet" });
  link.href = new URL(`${assets}style.css`, location.href).href;
  document.head.append(link);
}

/** @param {any} component what Streamlit hands to a v2 component */
export function show(component) {
  const { data, parentElement } = component;
  loadStyle(data.assets);
  app ??= build(data);
  const { page, store, transport } = app;
  transport.streamlit = component;
  if (page.root.parentElement !== parentElement) parentElement.append(page.root);
  const reply = data.reply ? JSON.parse(data.reply) : null;
  page.columns.set(data.page, data.columns);
  store.open(data.page, reply);
  if (reply) transport.receiveByRerun(reply);
}
