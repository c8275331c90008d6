/** Moving between pages takes one frame and no rerun, so it works whatever has become of Streamlit's own socket. */

const pathInAddress = () => location.pathname.split("/").pop();

export class Address {
  /**
   * @param {import("./store.js").Store} store
   * @param {import("./page.js").Page} page
   * @param {string} home the page whose path is empty
   */
  constructor(store, page, home) {
    this.store = store;
    this.page = page;
    this.home = home;
    store.onFrame = (frame) => this.show(frame);
    // Only the browser's own Back and Forward: rerun.js sends this event too.
    addEventListener("popstate", ({ isTrusted }) => {
      if (isTrusted) store.open(page.columns.has(pathInAddress()) ? pathInAddress() : home);
    });
  }

  /** @param {string} page */
  path(page) {
    return page === this.home ? "" : page;
  }

  /** @param {any} frame */
  show(frame) {
    const path = this.path(frame.page);
    const arrived = this.page.frame && frame.page !== this.page.frame.page;
    if (pathInAddress() !== path) {
      history[arrived ? "pushState" : "replaceState"](null, "", `./${path}${arrived ? "" : location.search}`);
    }
    this.page.paint(frame);
    if (arrived) this.page.root.parentElement.scrollTo(0, 0);
  }

  /** A rerun writes Streamlit's own title, and its address too if the visitor changed page meanwhile. */
  reclaim() {
    const { frame } = this.page;
    if (frame?.page !== this.store.page) return;
    document.title = frame.title;
    if (pathInAddress() !== this.path(frame.page)) this.show({ ...frame, download: null });
  }
}
