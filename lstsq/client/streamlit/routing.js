/**
 * Keeps Streamlit on the page that the address names. The client changes page at once, and Streamlit follows as it
 * does after Back, by reading the address. Whenever a run of its own finds another page there, it adds a history entry.
 */
/** @import {Address, Entry} from "../address.js" */

const AGAIN_MS = 4000;

export class Routing {
  /** Whether Streamlit is yet to run the script of the page in the address. */
  isBehind = true;
  /** Whether a run is under way, or the first is still to come. */
  isRunning = true;
  /** Whether the address has changed since that run began. */
  isUnheard = false;
  timer = 0;

  /** @param {Address} address */
  constructor(address) {
    this.address = address;
    /** @type {Entry[]} the entry before the present one, and that */
    this.trail = [address.here];
    address.onChange = (how) => {
      if (how === "pushState") this.leave();
      // A host that frames the app shows its own address bar, and hears of a new query only from Streamlit.
      if (how === "pushState" || (window.parent !== window && !address.store.state.view)) this.tell();
    };
    addEventListener("popstate", ({ isTrusted }) => {
      if (!isTrusted) return;
      this.leave();
      this.expect();
    });
    // Such an entry would cost the way forward. Newer browsers let it be refused.
    Reflect.get(window, "navigation")?.addEventListener("navigate", (/** @type {any} */ event) => {
      const isPush = event.navigationType === "push" && event.destination.sameDocument && !event.hashChange;
      if (isPush && this.isBehind && !address.isWriting) event.preventDefault();
    });
  }

  leave() {
    this.trail = [...this.trail.slice(-1), this.address.here];
    this.isBehind = true;
  }

  /** One run at a time, so that at most one entry is ever added. */
  tell() {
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
    } else if (address.id || this.trail.length < 2) {
      this.tell();
    } else {
      // The added entry stands for the page that was left, so it takes that one's state, and the browser steps back.
      address.change("replaceState", this.trail[0]);
      history.back();
    }
  }
}
