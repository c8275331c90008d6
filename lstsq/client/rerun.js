/** What goes by Streamlit rerun: frames where the live socket is blocked, and the address for a framing host. */

const PATIENCE_MS = 8000;
const CONNECTION = "data-test-connection-state";

export class Rerun {
  /** @type {any} the mounted Streamlit component */
  component;
  /** @type {any} the request that has not been answered */
  request;
  patience = PATIENCE_MS;
  /** Whether the address changed before Streamlit was running. */
  unheard = false;
  /** Whether Streamlit is still being fetched and started. */
  isComing = true;

  /** @param {() => void} onConnectionChange */
  constructor(onConnectionChange) {
    this.onConnectionChange = onConnectionChange;
  }

  get isConnected() {
    return this.app?.getAttribute(CONNECTION) === "CONNECTED";
  }

  get isOnPage() {
    return location.pathname.endsWith(`/${this.path}`);
  }

  /** Streamlit has run a page's script. @param {any} component @param {string} path @param {any} reply */
  ran(component, path, reply) {
    const moved = path !== this.path;
    Object.assign(this, { component, path });
    if (this.request && reply?.n === this.request.n) this.forget();
    if (moved) this.trigger();
    if (this.app) return;
    this.isComing = false;
    this.app = document.querySelector(`[${CONNECTION}]`);
    new MutationObserver(this.onConnectionChange).observe(this.app, { attributeFilter: [CONNECTION] });
    this.onConnectionChange();
    if (this.unheard) this.followAddress();
  }

  /** @param {object} request */
  send(request) {
    this.request = request;
    this.trigger();
  }

  /** Have Streamlit read the address, as it does after Back. It passes page and query on to a framing host. */
  followAddress() {
    this.unheard = !this.app;
    if (this.unheard) return;
    dispatchEvent(new Event("popstate"));
    if (this.isOnPage) this.trigger(); // that rerun has cut short any that was under way
  }

  forget() {
    clearTimeout(this.timer);
    this.request = undefined;
    this.patience = PATIENCE_MS;
  }

  trigger() {
    clearTimeout(this.timer);
    if (!this.request) return;
    // Left on another page, Streamlit would write that page's address over ours.
    if (this.isOnPage) this.component.setTriggerValue("request", this.request);
    else this.followAddress();
    this.timer = setTimeout(() => {
      this.patience *= 2; // or a long computation would be cut short for ever
      this.trigger();
    }, this.patience);
  }
}
