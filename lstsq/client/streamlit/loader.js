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
 * @property {"shell" | "page" | "guest"} [role] the app's bar, the place for its page, or an explorer by itself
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

/** @type {Promise<{main: typeof import("./main.js"), locate: (name: string) => string}> | undefined} */
let loading;

function isSupported() {
  return CSS.supports("container-type: size") && CSS.supports("selector(:has(a))") && "HTMLDialogElement" in window;
}

/** URLs for files that came as text, with each import pointed at its file's URL. @param {Record<string, string>} files */
function inMemory(files) {
  /** @type {Record<string, string>} */
  const urls = {};
  /** @type {(name: string) => string} */
  const locate = (name) => {
    if (!urls[name]) {
      const beside = (/** @type {string} */ path) => new URL(path, `file:///${name}`).pathname.slice(1);
      const text = files[name].replace(
        /^(import [^;]+ from ")([^"]+)/gm,
        (_, start, path) => start + locate(beside(path)),
      );
      urls[name] = URL.createObjectURL(
        new Blob([text], { type: name.endsWith(".css") ? "text/css" : "text/javascript" }),
      );
    }
    return urls[name];
  };
  return locate;
}

/** @param {Briefing} briefing */
async function load({ assets, files }) {
  const folder = new URL(assets || "", location.href);
  const locate = files ? inMemory(files) : (/** @type {string} */ name) => new URL(name, folder).href;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href: locate("style.css") });
  const isStyled = [...document.styleSheets].some((sheet) => sheet.href === link.href);
  // In the body, so that it comes after the styles that Streamlit adds to the head as it runs.
  const styled = isStyled || new Promise((onload) => document.body.prepend(Object.assign(link, { onload })));
  const [main] = await Promise.all([import(locate("streamlit/main.js")), styled]);
  return { main, locate };
}

/** @param {Briefing} briefing */
export async function headStart(briefing) {
  if (isSupported()) {
    const { main, locate } = await load(briefing);
    main.start(briefing, locate);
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
    if (briefing.role !== "page") component.parentElement.textContent = briefing.tooOld;
    return undefined;
  }
  loading = loading || load(briefing);
  const { main, locate } = await loading;
  return main.show(component, briefing, locate);
}
