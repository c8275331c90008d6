/** Plotly charts. The library is fetched by the first page that needs it. */
import { pointAt } from "./highlight.js";

/** @type {Promise<any> | undefined} */
let library;
/** @type {Map<HTMLElement, {figure: any, look: string, queued?: boolean, done: Promise<unknown>}>} */
const charts = new Map();
const CONFIG = { displayModeBar: false, responsive: true };

export function plotly() {
  library ??= new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL("plotly.min.js", import.meta.url).href;
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => {
      library = undefined;
      reject(new Error("Plotly could not be fetched"));
    };
    document.head.append(script);
  });
  return library;
}

/** Plotly knows no CSS variables. @param {any} figure */
function inTheme(figure) {
  const style = getComputedStyle(document.documentElement);
  return JSON.parse(
    JSON.stringify(figure).replace(/"var\((--\w+)\)"/g, (_, name) => `"${style.getPropertyValue(name)}"`),
  );
}

/** Tell the state where the visitor has turned the camera. @param {any} node @param {import("./store.js").Store} store */
function followCamera(node, store) {
  node.on("plotly_relayout", (change) => {
    const key = node.layout.meta?.cameraKey;
    const camera = change["scene.camera"];
    if (!key || !camera) return;
    const aspect = change["scene.aspectratio"] ?? node.layout.scene.aspectratio;
    const numbers = [camera.up, camera.eye].flatMap(({ x, y, z }) => [x, y, z]);
    const value = [...numbers, aspect.x / node.layout.meta.aspect].map((number) => Number(number.toFixed(4))).join();
    store.send({ do: "set", key, value }, key);
  });
}

/** In a trace whose `meta` is "lights", each point lights the word in its `customdata`. @param {any} node @param {HTMLElement} root */
function followPointer(node, root) {
  node.on("plotly_hover", ({ points: [point] }) => {
    if (point?.data.meta === "lights") pointAt(root, point.data.customdata[point.pointNumber] ?? "", node);
  });
}

/** Draws the newest figure as soon as the one before is done. @param {HTMLElement} node @param {any} figure @param {any} store */
export function drawChart(node, figure, store) {
  const look = getComputedStyle(document.documentElement).colorScheme;
  const chart = charts.get(node) ?? { done: Promise.resolve() };
  if (chart.figure === figure && chart.look === look) return;
  charts.set(node, Object.assign(chart, { figure, look }));
  if (chart.queued) return;
  chart.queued = true;
  chart.done = chart.done.then(async () => {
    const Plotly = await plotly().catch(() => undefined);
    await new Promise(requestAnimationFrame);
    chart.queued = false;
    if (!Plotly || !node.isConnected) return;
    const first = !node.layout;
    await Plotly.react(node, { ...inTheme(chart.figure), config: CONFIG });
    if (first) {
      followCamera(node, store);
      followPointer(node, store.root);
    }
    node.dataset.drawn = "";
  });
}

/** A browser has only a few WebGL contexts to give. */
export function releaseCharts() {
  for (const node of charts.keys()) {
    if (node.isConnected) continue;
    charts.delete(node);
    window.Plotly?.purge(node);
  }
}
