/**
 * Keeps Streamlit on the page that the address names. The client changes page at once, and Streamlit follows as it
 * does after Back, by reading the address.
 *
 * A run that ends to find another page in the address adds a history entry, which costs the way forward. Newer browsers
 * let that be refused. For the others there is one run at a time, so at most one such entry, and it is mended.
 */

const AGAIN_MS = 4000;

export class Routing {
  /** Whether Streamlit is yet to run the script of the page in the address. */
  isBehind = true;
  /** Whether a run is under way, or the first is still to come. */
  isRunning = true;
  /** Whether the address has changed since that run began. */
  isUnheard = false;
  timer = 0;

  /** @param {import("../address.js").Address} address */
  constructor(address) {
    this.address = address;
    const { store } = address;
    let { shownPage } = store;
    store.listeners.shown.push(({ page }) => {
      if (shownPage && page !== shownPage) this.tell();
      shownPage = page;
    });
    // A host that frames the app shows its own address bar, and hears of a new query only from Streamlit.
    address.onRewrite = () => window.parent !== window && store.state.view !== "embed" && this.tell();
    addEventListener("popstate", (event) => {
      if (!event.isTrusted) return;
      event.stopImmediatePropagation();
      this.isBehind = true;
      if (address.here.page === shownPage) this.tell();
    });
    Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
      const isPush = event.navigationType === "push" && event.destination.sameDocument && !event.hashChange;
      if (isPush && this.isBehind && !address.isWriting) event.preventDefault();
    });
  }

  tell() {
    this.isBehind = true;
    this.isUnheard = this.isRunning;
    if (this.isRunning) return;
    dispatchEvent(new PopStateEvent("popstate", { state: history.state }));
    this.expect();
  }

  /** Streamlit forgets a change of page that finds it disconnected. */
  expect() {
    this.isRunning = true;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isRunning = false;
      this.tell();
    }, AGAIN_MS);
  }

  /** Streamlit has run a page's script. @param {string} page */
  ran(page) {
    const { address } = this;
    clearTimeout(this.timer);
    this.isRunning = false;
    if (page === address.here.page) {
      this.isBehind = false;
      address.write();
      if (this.isUnheard) this.tell();
    } else if (!this.isBehind) {
      address.adopt(); // the script has a link of its own
    } else if (address.id) {
      this.tell();
    } else {
      address.mend();
    }
  }
}
