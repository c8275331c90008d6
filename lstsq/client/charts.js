/** Plotly charts. The library is fetched by the first page that needs it. */
import { pointAt } from "./highlight.js";

/** @typedef {import("./store.js").Store} Store */
/** @typedef {{figure?: object, theme?: string, queued?: boolean, purge?: () => void, done: Promise<unknown>}} Chart */

/** @type {Promise<any> | undefined} */
let library;
/** @type {Map<HTMLElement, Chart>} */
const charts = new Map();
const CONFIG = { displayModeBar: false, responsive: true };

/** @param {Store} store */
export function plotly({ transport }) {
  library ??= transport
    .locate("plotly.min.js")
    .then((src) => {
      const script = document.head.appendChild(Object.assign(document.createElement("script"), { src }));
      return new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
    })
    .then(() => Reflect.get(window, "Plotly"));
  library.catch(() => {
    library = undefined;
  });
  return library;
}

/** Plotly knows no CSS variables. @param {unknown} figure @param {HTMLElement} node */
function inTheme(figure, node) {
  const style = getComputedStyle(node);
  return JSON.parse(
    JSON.stringify(figure).replace(/"var\((--\w+)\)"/g, (_, name) => `"${style.getPropertyValue(name).trim()}"`),
  );
}

/** Tell the state where the visitor has turned the camera. @param {any} node @param {Store} store */
function followCamera(node, store) {
  node.on("plotly_relayout", (/** @type {any} */ change) => {
    const key = node.layout.meta?.cameraKey;
    const camera = change["scene.camera"];
    if (!key || !camera) return;
    const aspect = change["scene.aspectratio"] ?? node.layout.scene.aspectratio;
    const numbers = [camera.up, camera.eye].flatMap(({ x, y, z }) => [x, y, z]);
    const value = [...numbers, aspect.x / node.layout.meta.aspect].map((number) => Number(number.toFixed(4))).join();
    store.send({ do: "set", key, value }, key);
  });
}

/** In a trace whose `meta` is "lights", each point lights the word in its `customdata`. @param {any} node */
function followPointer(node) {
  node.on("plotly_hover", (/** @type {any} */ { points: [point] }) => {
    if (point?.data.meta === "lights") pointAt(node, point.data.customdata[point.pointNumber] ?? "");
  });
}

/** Plotly takes every touch to turn its camera, so a swipe that sets off vertically is kept from it. @param {HTMLElement} node */
function letScroll(node) {
  /** @type {Touch} */
  let start;
  /** @type {boolean | undefined} */
  let scrolls;
  /** @param {TouchEvent} event */
  const sort = (event) => {
    const [touch] = event.changedTouches;
    if (event.type === "touchstart") [start, scrolls] = [touch, undefined];
    else scrolls ??= Math.abs(touch.clientY - start.clientY) > Math.abs(touch.clientX - start.clientX);
    if (scrolls) event.stopPropagation();
  };
  node.addEventListener("touchstart", sort, { capture: true, passive: true });
  node.addEventListener("touchmove", sort, { capture: true, passive: true });
}

/** Draws the newest figure as soon as the one before is done. @param {HTMLElement} node @param {object} figure @param {Store} store */
export function drawChart(node, figure, store) {
  const theme = node.closest("[data-theme]")?.getAttribute("data-theme");
  const chart = charts.get(node) ?? { done: Promise.resolve() };
  if (chart.figure === figure && chart.theme === theme) return;
  charts.set(node, Object.assign(chart, { figure, theme }));
  if (chart.queued) return;
  chart.queued = true;
  chart.done = chart.done.then(async () => {
    const Plotly = await plotly(store).catch(() => undefined);
    await new Promise(requestAnimationFrame);
    chart.queued = false;
    if (!Plotly || !node.closest(".lstsq")) return;
    await Plotly.react(node, { ...inTheme(chart.figure, node), config: CONFIG });
    if (!chart.purge) {
      chart.purge = () => Plotly.purge(node);
      followCamera(node, store);
      followPointer(node);
      letScroll(node);
    }
    node.dataset.drawn = "";
  });
}

/** A browser has only a few WebGL contexts to give. */
export function releaseCharts() {
  for (const [node, chart] of charts) {
    if (node.closest(".lstsq")) continue;
    charts.delete(node);
    chart.purge?.();
  }
}
