/** Things that leave the page: downloads, the clipboard, and the picture as SVG or PNG. */
import { plotly } from "./charts.js";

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

/** @param {Blob} blob @returns {Promise<string>} */
function dataUrl(blob) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result) });
    reader.readAsDataURL(blob);
  });
}

/** The page's own fonts, as rules that need no server. */
async function embeddedFonts() {
  const { sheet } = document.getElementById("lstsq-style");
  const rules = [...sheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule);
  const embed = async ({ cssText }) => {
    const [, file] = cssText.match(/url\("(.*?)"\)/);
    return cssText.replace(file, await dataUrl(await (await fetch(new URL(file, sheet.href))).blob()));
  };
  return (await Promise.all(rules.map(embed))).join("\n");
}

/** A copy of a live scene that carries its own styles. @param {SVGSVGElement} svg */
async function standalone(svg) {
  const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  svg.querySelectorAll("*").forEach((node, index) => {
    const style = getComputedStyle(node);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("style");
  });
  const paper = getComputedStyle(svg).getPropertyValue("--paper");
  const fonts = await embeddedFonts();
  copy.insertAdjacentHTML("afterbegin", `<style>${fonts}</style><rect width="100%" height="100%" fill="${paper}"/>`);
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

/** @param {Blob} svg @returns {Promise<Blob>} */
async function rasterise(svg) {
  const image = Object.assign(new Image(), { src: await dataUrl(svg) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Saves each picture of the page. @param {HTMLElement} root @param {string} page @param {"svg" | "png"} format */
export async function savePicture(root, page, format) {
  const nodes = [...root.querySelectorAll("[data-scene], [data-chart]")].filter((node) => node.checkVisibility());
  for (const node of nodes) {
    const name = `${page}${nodes.length > 1 ? `-${node.dataset.scene ?? node.dataset.chart}` : ""}.${format}`;
    if (node.dataset.chart) {
      const options = { format, width: null, height: null, scale: format === "png" ? 2 : 1 };
      saveFile(name, await (await fetch(await (await plotly()).toImage(node, options))).blob());
    } else {
      const svg = await standalone(node.querySelector("svg"));
      saveFile(name, format === "png" ? await rasterise(svg) : svg);
    }
  }
}
