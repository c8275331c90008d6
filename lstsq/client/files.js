/** Things that leave the page: downloads, the clipboard, and the picture as SVG or PNG. */
/** @import {Store} from "./store.js" */
import { plotly } from "./charts.js";
import { all, dataUrl } from "./dom.js";

const PNG_WIDTH = 2400;
const STYLES =
  `fill fill-opacity stroke stroke-width stroke-opacity stroke-dasharray stroke-linecap stroke-linejoin opacity
  paint-order font-family font-size font-style font-weight text-anchor`.split(/\s+/);

/** @param {string} name @param {Blob} blob */
export function saveFile(name, blob) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A laptop on the hall's network serves plain HTTP, where there is no `navigator.clipboard`. @param {string} text @param {HTMLElement} near */
export async function copyText(text, near) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  const field = Object.assign(document.createElement("textarea"), { value: text });
  near.after(field);
  field.select();
  document.execCommand("copy");
  field.remove();
  near.focus();
}

/** The fonts that some markup names, as rules that need no server. @param {string} markup @param {Store} store */
async function embeddedFonts(markup, { transport }) {
  const sheet = await transport.locate("style.css");
  const rules = (await (await fetch(sheet)).text()).match(/@font-face\s*{[^}]*}/g) ?? [];
  const embed = async (/** @type {string} */ rule) => {
    const [, family = "", file = ""] = rule.match(/font-family: "(.*?)".*?url\("(.*?)"\)/s) ?? [];
    if (!markup.includes(family)) return "";
    const font = await (await fetch(file.startsWith("data:") ? file : await transport.locate(file))).blob();
    return rule.replace(file, await dataUrl(font));
  };
  return (await Promise.all(rules.map(embed))).join("\n");
}

/** A copy of a live scene that carries its own styles. @param {Element} svg @param {Store} store */
async function standalone(svg, store) {
  const copy = /** @type {Element} */ (svg.cloneNode(true));
  const copies = all(copy, "*");
  all(svg, "*").forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("style");
  });
  const paper = getComputedStyle(svg).getPropertyValue("--paper");
  const fonts = await embeddedFonts(copy.innerHTML, store);
  copy.insertAdjacentHTML("afterbegin", `<style>${fonts}</style><rect width="100%" height="100%" fill="${paper}"/>`);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** @param {Blob} svg @returns {Promise<Blob>} */
async function rasterise(svg) {
  const image = Object.assign(new Image(), { src: await dataUrl(svg) });
  await image.decode();
  const size = { width: PNG_WIDTH, height: Math.round((PNG_WIDTH * image.height) / image.width) };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d")?.drawImage(image, 0, 0, size.width, size.height);
  return new Promise((resolve, reject) => canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("No PNG")))));
}

/** Saves each picture of the page. @param {HTMLElement} root @param {Store} store @param {"svg" | "png"} format */
export async function savePicture(root, store, format) {
  const nodes = all(root, "[data-scene], [data-chart]").filter(
    (node) => node.clientWidth && !node.closest("details:not([open])"),
  );
  for (const node of nodes) {
    const name = `${store.shownPage}${nodes.length > 1 ? `-${node.dataset.scene ?? node.dataset.chart}` : ""}.${format}`;
    if (node.dataset.chart) {
      const options = { format, width: null, height: null, scale: format === "png" ? 2 : 1 };
      saveFile(name, await (await fetch(await (await plotly(store)).toImage(node, options))).blob());
    } else {
      const svg = await standalone(all(node, "svg")[0], store);
      saveFile(name, format === "png" ? await rasterise(svg) : svg);
    }
  }
}
