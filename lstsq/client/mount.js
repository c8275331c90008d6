/** The client's one entry point. */
/** @import {Opening, Transport} from "./types.js" */
import { Address } from "./address.js";
import { Attention } from "./attention.js";
import { listenToControls } from "./controls.js";
import { listenToGrids } from "./grid.js";
import { listenToPointing } from "./highlight.js";
import { Keeper } from "./keeper.js";
import { Page } from "./page.js";
import { Store } from "./store.js";
import { listenToUploads } from "./uploads.js";

/**
 * @typedef {object} Options
 * @property {string} [guest] makes it one element of somebody else's page, and names what the browser keeps for it
 * @property {string[]} pages for an app, which has the address, the title and the keyboard; the first is at home
 * @property {boolean} [unread] whether the opening state lacks what the address says
 */

/**
 * Show an explorer in an element. Its `page.bar` and `page.frame` may be moved elsewhere afterwards.
 * @param {HTMLElement} element @param {Transport} transport @param {Opening & Options} opening
 */
export function mount(element, transport, opening) {
  const { guest, pages, reply } = opening;
  const store = new Store(transport, opening, new URL("./", location.href).href.replace("/~/+/", "/"));
  const page = new Page(store, Boolean(guest));
  const keeper = new Keeper(store, guest ?? "app");
  const address = guest ? undefined : new Address(store, keeper, pages);
  const attention = new Attention(page, !guest);
  element.append(...page.frames);
  listenToControls(page, store, attention);
  listenToGrids(page.root, store);
  listenToPointing(page.root);
  listenToUploads(page.root, store, keeper, attention);

  const kept = keeper.read();
  const differs = address?.here.state || (reply && "recalls" in reply && reply.recalls.some((key) => key in kept));
  const recall = () => (address ? address.recall() : store.send({ do: "recall", kept, entry: opening.state }));
  // What the browser has kept may replace the first frame, which is then not shown for a moment before it.
  if (differs || opening.unread) {
    recall();
  } else {
    store.begin(reply);
    if (Object.keys(kept).length) recall();
  }
  return { store, page, address };
}
