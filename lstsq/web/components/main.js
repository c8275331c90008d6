/** The entry point. Streamlit calls `show` on every rerun; the app itself is built once and outlives page switches. */
import { listenToControls } from "./controls.js";
import { listenToGrids } from "./grid.js";
import { listenToPointing } from "./highlight.js";
import { listenToNavigation } from "./navigation.js";
import { keepNotebook } from "./notebook.js";
import { Page } from "./page.js";
import { Store } from "./store.js";
import { Transport } from "./transport.js";
import { listenToUploads } from "./uploads.js";

/** @type {{page: Page, transport: Transport} | undefined} */
let app;

/** @param {any} data */
function build(data) {
  const root = document.createElement("div");
  root.className = "lstsq";
  const transport = new Transport(root);
  const store = new Store(root, data, transport);
  const page = new Page(root, store, transport);
  page.columns = new Map(Object.entries(data.columns));
  listenToNavigation(store, page, data.home);
  listenToControls(root, store);
  listenToGrids(root, store);
  listenToPointing(root);
  listenToUploads(root, store);
  keepNotebook(store);
  return { page, transport };
}

/** @param {string} assets */
function loadStyle(assets) {
  if (document.getElementById("lstsq-style")) return;
  const link = Object.assign(document.createElement("link"), { id: "lstsq-style", rel: "stylesheet" });
  link.href = new URL(`${assets}style.css`, location.href).href;
  document.head.append(link);
}

/** @param {any} component what Streamlit hands to a v2 component @param {any} data its data, decoded */
export function show(component, data) {
  loadStyle(data.assets);
  app ??= build(data);
  const { page, transport } = app;
  // Beside the component and not in it: Streamlit takes that down when it changes page, and the focus would go too.
  const holder = component.parentElement.closest("[data-testid=stMainBlockContainer]");
  if (!page.root.isConnected) holder?.prepend(page.root);
  if (page.frame) document.title = page.frame.title;
  transport.rerun.ran(component, data.page === data.home ? "" : data.page, data.reply);
  if (data.reply) transport.onReply(data.reply);
}
