/** Puts a frame on the screen: regions, scenes, charts, the title and the address. */
import { drawChart, releaseCharts } from "./charts.js";
import { saveFile } from "./files.js";
import { relight } from "./highlight.js";
import { morph } from "./morph.js";
import { SceneView } from "./scene/view.js";

const ADDRESS_GAP_MS = 350; // Safari allows a hundred changes in thirty seconds

/** @param {string} tag @param {string} className @param {Node[]} children */
function element(tag, className, children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export class Page {
  /** @type {Map<string, Record<string, string[]>>} how each page arranges its regions */
  columns = new Map();
  /** @type {Map<string, {node: HTMLElement, markup?: string}>} */
  regions = new Map();
  /** @type {WeakMap<Element, SceneView>} */
  views = new WeakMap();
  addressWritten = 0;
  /** @type {any} */
  frame;

  /**
   * @param {HTMLElement} root
   * @param {import("./store.js").Store} store
   * @param {import("./transport.js").Transport} transport
   */
  constructor(root, store, transport) {
    this.root = root;
    this.store = store;
    this.transport = transport;
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.paintPictures());
  }

  /** @param {string} page */
  arrange(page) {
    this.regions.clear();
    const region = (/** @type {string} */ name) => {
      const node = element("div", "region", []);
      node.dataset.region = name;
      this.regions.set(name, { node });
      return node;
    };
    const columns = Object.entries(this.columns.get(page) ?? {}).map(([name, names]) =>
      element("div", `column-${name}`, names.map(region)),
    );
    const body = element("main", "page-body", [region("heading"), element("div", "columns", columns)]);
    this.root.replaceChildren(region("header"), body, region("notices"), region("dialog"));
    this.root.dataset.page = page;
  }

  /** @param {any} frame */
  paint(frame) {
    const before = this.frame;
    this.frame = frame;
    if (frame.page !== before?.page) this.arrange(frame.page);
    const { lang, theme, view, freshness } = frame.look;
    if (lang !== document.documentElement.lang) document.documentElement.lang = lang;
    if (theme !== before?.look.theme) document.documentElement.dataset.theme = theme;
    if (frame.title !== document.title) document.title = frame.title;
    for (const [name, value] of Object.entries({ view, freshness })) {
      if (this.root.dataset[name] !== value) this.root.dataset[name] = value;
    }
    // During a drag, what lies below the fold waits for the release.
    const regions = [...this.regions].filter(
      ([, { node }]) => !frame.held || node.getBoundingClientRect().top < innerHeight,
    );
    for (const [name, region] of regions) {
      const markup = frame.regions[name] ?? "";
      if (markup !== region.markup) morph(region.node, markup, this.store.shown);
      region.markup = markup;
    }
    // On a phone the navigation scrolls sideways.
    if (frame.page !== before?.page)
      this.root.querySelector("nav [aria-current]").scrollIntoView({ block: "nearest", inline: "center" });
    for (const direction of ["undo", "redo"]) {
      const empty = String(!this.store.history.stacks[direction].length);
      this.root.querySelector(`[data-do=${direction}]`)?.setAttribute("aria-disabled", empty);
    }
    this.root.querySelector("dialog:not([open])")?.showModal();
    this.paintPictures(regions.map(([, { node }]) => node));
    relight(this.root);
    if (!frame.held) this.writeAddress();
    if (frame.download && !(frame.overlaps && frame.download.text === before?.download?.text)) {
      saveFile(frame.download.name, new Blob([frame.download.text], { type: frame.download.type }));
    }
    if (!before) this.root.dataset.ready = "";
  }

  /** @param {HTMLElement[]} within */
  paintPictures(within = [this.root]) {
    const all = (/** @type {string} */ selector) => within.flatMap((node) => [...node.querySelectorAll(selector)]);
    for (const node of all("[data-scene]")) {
      if (!this.views.has(node)) this.views.set(node, new SceneView(node, this.store));
      this.views.get(node).show(this.frame.scenes[node.dataset.scene]);
    }
    for (const node of all("[data-chart]")) {
      drawChart(node, this.frame.charts[node.dataset.chart], this.store);
    }
    releaseCharts();
  }

  writeAddress() {
    clearTimeout(this.timer);
    const { link, look } = this.frame;
    const search = link ? `?${link}` : "";
    if (link === null || search === location.search) return;
    const wait = this.addressWritten + ADDRESS_GAP_MS - performance.now();
    if (wait > 0 && "GestureEvent" in window) {
      this.timer = setTimeout(() => this.writeAddress(), wait);
      return;
    }
    this.addressWritten = performance.now();
    history.replaceState(history.state, "", location.pathname + search);
    if (look.view !== "embed") this.transport.tellHost();
  }
}
