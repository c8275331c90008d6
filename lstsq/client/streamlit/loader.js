/**
 * Fetches the client and hands over to it. This file is sent inline, in the head start and as the component's code,
 * so it imports nothing. It keeps to syntax that the browsers which it turns away can read.
 */
/** @import {Opening, State} from "../types.js" */

/**
 * @typedef {object} Extras
 * @property {string | null} assets the folder of the client's files, where the server is our own
 * @property {Record<string, string> | null} [files] those files themselves, where it is not
 * @property {string} tooOld
 * @property {string[]} pages
 * @property {"shell" | "page" | "guest" | "channel"} [role] the app's bar and its page; or a guest and its channel
 * @property {string} name
 * @property {State} given the script's A and b
 * @property {boolean} follow
 * @property {number} run counts the runs of the whole script
 * @property {{id: string, value: any} | null} answer
 * @typedef {Opening & Extras} Briefing
 * @typedef {object} Component what Streamlit hands to a component
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: unknown) => void} setStateValue
 */

/** What client.js leaves behind. @returns {typeof import("./main.js")} */
const main = () => Reflect.get(window, "lstsqClient");

let isLoading = false;
/** @type {(value?: unknown) => void} */
let onLoad;
const loaded = new Promise((resolve) => {
  onLoad = resolve;
});

function isSupported() {
  return CSS.supports("container-type: size") && CSS.supports("selector(:has(a))") && "HTMLDialogElement" in window;
}

/** @param {Briefing} briefing */
function load({ assets, files }) {
  /** @type {(name: string, type: string) => string} */
  const url = (name, type) => (files ? URL.createObjectURL(new Blob([files[name]], { type })) : assets + name);
  /** In the body, so that our styles come after Streamlit's. @type {(tag: string, values: object) => Promise<unknown>} */
  const add = (tag, values) =>
    new Promise((onload) => document.body.append(Object.assign(document.createElement(tag), values, { onload })));
  const style = add("link", { rel: "stylesheet", href: url("style.css", "text/css") });
  return Promise.all([style, add("script", { src: url("client.js", "text/javascript") })]);
}

/** @param {Briefing} briefing */
export function headStart(briefing) {
  if (isSupported()) {
    if (main()) main().start(briefing);
  } else {
    const notice = Object.assign(document.createElement("p"), { textContent: briefing.tooOld });
    notice.style.cssText = "position:fixed;top:0;z-index:9999999;margin:0;padding:2em;background:#fff;color:#000";
    document.body.append(notice);
  }
}

/** @param {Component} component */
export default async function show(component) {
  /** @type {Briefing} */
  const briefing = JSON.parse(new TextDecoder().decode(component.data));
  if (!isSupported()) {
    if (briefing.role !== "page") component.parentElement.textContent = briefing.tooOld || "";
    return undefined;
  }
  if (!isLoading && (briefing.assets || briefing.files)) {
    isLoading = true;
    onLoad(main() || load(briefing));
  }
  await loaded;
  return main().show(component, briefing);
}
