/** Puts a frame on the screen: regions, scenes, charts and the title. */
/** @import {Shown, Store} from "./store.js" */
import { drawChart, releaseCharts } from "./charts.js";
import { all, element } from "./dom.js";
import { relight } from "./highlight.js";
import { morph } from "./morph.js";
import { SceneView } from "./scene/view.js";

const DARK = matchMedia("(prefers-color-scheme: dark)");

/** Setting an attribute to what it is would still restyle the page. @param {Element} node @param {Record<string, string | boolean>} values */
function mark(node, values) {
  for (const [name, value] of Object.entries(values)) {
    if (typeof value === "boolean") node.toggleAttribute(name, value);
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

export class Page {
  /** @type {Map<string, {node: HTMLElement, markup?: string}>} */
  regions = new Map();
  /** @type {WeakMap<Element, SceneView>} */
  views = new WeakMap();
  /** @type {Shown | undefined} */
  shown;
  root = element("div", "lstsq");
  frame = element("div", "lstsq-frame", [this.root]);

  /** @param {Store} store @param {boolean} isGuest */
  constructor(store, isGuest) {
    this.store = store;
    this.isGuest = isGuest;
    // An app's bar stands apart, so that a host can put its own elements between it and the page.
    const barRoot = isGuest ? this.root : element("div", "lstsq");
    this.bar = isGuest ? this.frame : element("div", "lstsq-frame", [barRoot]);
    this.roots = [...new Set([barRoot, this.root])];
    this.frames = [...new Set([this.bar, this.frame])];
    this.header = barRoot.appendChild(this.region("header"));
    this.root.toggleAttribute("data-guest", isGuest);
    store.listeners.shown.push((frame) => this.paint(frame));
    store.listeners.status.push(() => this.showStatus());
    DARK.addEventListener("change", () => this.restyle());
  }

  /** @param {string} name */
  region(name) {
    const node = element("div", "region");
    node.dataset.region = name;
    this.regions.set(name, { node });
    return node;
  }

  /** @param {Shown} frame */
  arrange({ page, layout }) {
    for (const name of this.regions.keys()) if (name !== "header") this.regions.delete(name);
    const columns = Object.entries(layout).map(([name, names]) =>
      element(
        "div",
        `column-${name}`,
        names.map((name) => this.region(name)),
      ),
    );
    const parts = [this.region("heading"), element("div", "columns", columns)];
    const body = element("div", "page-body", parts);
    this.root.replaceChildren(
      ...(this.isGuest ? [this.header] : []),
      body,
      this.region("notices"),
      this.region("dialog"),
    );
    this.root.dataset.page = page;
  }

  showStatus() {
    const { idle, hasFailed, transport, pending, shownPage } = this.store;
    // After Back, what is typed on the page that was left would land in the other's problem.
    const inert = pending.some(({ op, page }) => op.do === "recall" && page !== shownPage);
    mark(this.root, { inert, "aria-busy": !idle && "true", "data-connection": transport.connection });
    mark(this.roots[0], { "data-connection": transport.connection, "data-failed": hasFailed });
  }

  /** A guest is as light or dark as the page around it. */
  get isDark() {
    const theme = this.shown?.look.theme;
    if (theme !== "auto") return theme === "dark";
    const around = this.isGuest ? getComputedStyle(this.frame).colorScheme : "";
    return around === "dark" || (around !== "light" && DARK.matches);
  }

  /** @param {Shown} frame @param {boolean} isNewTheme */
  showLook({ look, title }, isNewTheme) {
    const theme = isNewTheme ? { "data-theme": this.isDark ? "dark" : "light" } : undefined;
    const marks = { lang: look.lang, "data-view": look.view, "data-freshness": look.freshness, ...theme };
    for (const root of this.roots) mark(root, marks);
    mark(this.frame, { "data-presenting": look.view === "present" });
    if (this.isGuest) return;
    const { documentElement: whole } = document;
    mark(whole, { lang: look.lang, ...(theme && { "data-lstsq": theme["data-theme"] }) });
    if (theme) whole.style.setProperty("--lstsq-paper", getComputedStyle(this.root).getPropertyValue("--paper"));
    if (title !== document.title) document.title = title;
  }

  /** After the page around has changed, or written a title of its own. */
  restyle() {
    if (!this.shown) return;
    this.showLook(this.shown, true);
    this.paintPictures(this.shown, [this.root]);
  }

  /** @param {Shown} frame */
  paint(frame) {
    const before = this.shown;
    this.shown = frame;
    if (frame.page !== before?.page) this.arrange(frame);
    this.showLook(frame, frame.look.theme !== before?.look.theme);
    // During a drag, what lies below the fold waits for the release.
    const regions = [...this.regions].filter(
      ([, { node }]) => !frame.held || node.getBoundingClientRect().top < innerHeight,
    );
    for (const [name, region] of regions) {
      const markup = frame.regions[name] ?? "";
      if (markup !== region.markup) morph(region.node, markup, this.store.shown);
      region.markup = markup;
    }
    if (frame.page !== before?.page && !this.isGuest) this.showTop();
    for (const [direction, steps] of Object.entries(this.store.history.stacks)) {
      this.root.querySelector(`[data-do=${direction}]`)?.setAttribute("aria-disabled", String(!steps.length));
    }
    /** @type {HTMLDialogElement | null} */ (this.root.querySelector("dialog:not([open])"))?.showModal();
    this.paintPictures(
      frame,
      regions.map(([, { node }]) => node),
    );
    relight(this.root);
    mark(this.root, { "data-ready": true });
  }

  /** On a phone the navigation scrolls sideways too. */
  showTop() {
    this.bar.scrollIntoView({ block: "nearest" });
    this.header.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  }

  /** @param {Shown} frame @param {HTMLElement[]} within */
  paintPictures({ scenes, charts }, within) {
    for (const node of within.flatMap((region) => all(region, "[data-scene], [data-chart]"))) {
      const { scene, chart = "" } = node.dataset;
      if (!scene) drawChart(node, charts[chart], this.store);
      else if (!this.views.has(node)) this.views.set(node, new SceneView(node, this.store, scenes[scene]));
      else this.views.get(node)?.show(scenes[scene]);
    }
    releaseCharts();
  }
}
