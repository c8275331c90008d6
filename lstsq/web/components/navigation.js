/** Moving between pages takes one frame and no rerun, so it works whatever has become of Streamlit's own socket. */

/**
 * @param {import("./store.js").Store} store
 * @param {import("./page.js").Page} page
 * @param {string} home the page whose path is empty
 */
export function listenToNavigation(store, page, home) {
  const named = () => location.pathname.split("/").pop();
  const inAddress = () => (page.columns.has(named()) ? named() : home);

  // Only the browser's own Back and Forward: rerun.js sends this event too.
  addEventListener("popstate", (event) => event.isTrusted && store.open(inAddress()));

  store.onFrame = (frame) => {
    const path = frame.page === home ? "" : frame.page;
    const arrived = page.frame && frame.page !== page.frame.page;
    if (named() !== path) {
      history[arrived ? "pushState" : "replaceState"](null, "", `./${path}${arrived ? "" : location.search}`);
    }
    page.paint(frame);
    if (arrived) page.root.closest("[data-testid=stMain]")?.scrollTo(0, 0);
  };
}
