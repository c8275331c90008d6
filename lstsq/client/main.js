/** The entry points: `start` for our HTML page, and `show` for every rerun. Whichever comes first builds the app. */
import { listenToControls } from "./controls.js";
import { listenToGrids } from "./grid.js";
import { listenToPointing } from "./highlight.js";
import { Address } from "./navigation.js";
import { keepNotebook } from "./notebook.js";
import { Page } from "./page.js";
import { Store } from "./store.js";
import { Transport } from "./transport.js";
import { listenToUploads } from "./uploads.js";

/** @type {{address: Address, store: Store, transport: Transport} | undefined} */
let app;

/** @param {any} data */
function build(data) {
  const root = document.createElement("div");
  root.className = "lstsq";
  // Not inside the component: Streamlit takes that down when it changes page, and the focus would go too.
  document.body.appendChild(Object.assign(document.createElement("div"), { className: "lstsq-window" })).append(root);
  const transport = new Transport(root);
  const store = new Store(root, data, transport);
  const page = new Page(root, store, transport);
  page.columns = new Map(Object.entries(data.columns));
  const address = new Address(store, page, data.home);
  listenToControls(root, store);
  listenToGrids(root, store);
  listenToPointing(root);
  listenToUploads(root, store);
  keepNotebook(store);
  return { address, store, transport };
}

/** @param {string} assets */
function loadStyle(assets) {
  if (document.getElementById("lstsq-style")) return;
  const link = Object.assign(document.createElement("link"), { id: "lstsq-style", rel: "stylesheet" });
  link.href = new URL(`${assets}style.css`, location.href).href;
  document.body.prepend(link);
}

/** @param {any} data from opening.py @param {() => Promise<unknown>} loadStreamlit */
export function start(data, loadStreamlit) {
  try {
    app = build(data);
    app.transport.onReply(data.reply);
  } finally {
    // After the picture, which on a hall's network would otherwise wait behind half a megabyte of script.
    const painted = new Promise((resolve) => (document.hidden ? resolve() : requestAnimationFrame(resolve)));
    const load = () => loadStreamlit().catch(() => Object.assign(app.transport.rerun, { isComing: false }));
    painted.then(() => document.fonts.ready).then(() => setTimeout(load));
  }
}

/** @param {any} component what Streamlit hands to a v2 component @param {any} data its data, decoded */
export function show(component, data) {
  loadStyle(data.assets);
  const query = app ? "" : location.search.slice(1);
  app ??= build(data);
  const { address, store, transport } = app;
  address.reclaim();
  transport.rerun.ran(component, address.path(data.page), data.reply);
  if (data.reply) transport.onReply(data.reply);
  // Streamlit hands Python the query decoded, with every + already a space.
  if (query.includes("+")) store.send({ do: "link", query });
}
