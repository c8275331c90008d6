/** Requests go over the live socket, and by Streamlit rerun where that is blocked. */

const IN_FLIGHT = 6;
const PATIENCE_MS = 1000;
const RERUN_TIMEOUT_MS = 8000;
const RETRY_MS = [300, 5000];

export class Transport {
  /** @type {any} the mounted Streamlit component */
  streamlit;
  /** @type {"connecting" | "live" | "rerun" | "lost"} */
  mode = "connecting";
  /** @type {(reply: any) => void} */
  onReply = () => {};
  /** Called when requests under way can no longer be expected back. */
  onReset = () => {};
  delay = RETRY_MS[0];
  /** Lets a proxy send this tab's socket and its uploads to the same replica. It is no secret. */
  tab = Math.random().toString(36).slice(2);

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.connect();
    setTimeout(() => this.mode === "connecting" && this.enter("rerun"), PATIENCE_MS);
    addEventListener("offline", () => this.check());
    addEventListener("online", () => this.check());
  }

  /** The address of one of the server's routes. @param {string} path @param {Record<string, string>} query */
  url(path, query = {}) {
    return new URL(`${path}?${new URLSearchParams({ ...query, tab: this.tab })}`, location.href).href;
  }

  /** How many requests may be under way at once. */
  get capacity() {
    return { connecting: 0, lost: 0, rerun: 1, live: IN_FLIGHT }[this.mode];
  }

  /** @param {Transport["mode"]} mode */
  enter(mode) {
    if (mode === this.mode) return;
    this.mode = mode;
    this.root.dataset.connection = mode;
    this.onReset();
  }

  connect() {
    const socket = new WebSocket(this.url("lstsq/live").replace(/^http/, "ws"));
    /** The server sends null for a part that is as it last sent it. */
    const last = { regions: {}, scenes: {}, charts: {} };
    this.socket = socket;
    socket.onopen = () => {
      this.delay = RETRY_MS[0];
      this.enter("live");
    };
    socket.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      for (const [kind, known] of Object.entries(last)) {
        for (const [name, part] of Object.entries(reply[kind] ?? {}))
          reply[kind][name] = known[name] = part ?? known[name];
      }
      this.onReply(reply);
    };
    socket.onclose = () => {
      if (this.mode === "live") this.enter("connecting");
      this.check();
      setTimeout(() => this.connect(), this.delay * (1 + Math.random() / 2));
      this.delay = Math.min(this.delay * 1.5, RETRY_MS[1]);
    };
  }

  /** Without the socket, a server that still answers is reached by rerun. */
  async check() {
    const health = fetch(new URL("_stcore/health", location.href), { cache: "no-store" });
    const reachable = await health.then((response) => response.ok).catch(() => false);
    if (!reachable) this.enter("lost");
    else this.enter(this.socket?.readyState === WebSocket.OPEN ? "live" : "rerun");
  }

  /** @param {object} request */
  send(request) {
    if (this.mode === "live") return this.socket?.send(JSON.stringify(request));
    this.streamlit.setTriggerValue("request", request);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.onReset(), RERUN_TIMEOUT_MS);
  }

  /** @param {any} reply */
  receiveByRerun(reply) {
    if (reply.n > 0) clearTimeout(this.timer);
    this.onReply(reply);
  }

  /** @param {string} page */
  go(page) {
    this.streamlit.setTriggerValue("go", page);
  }

  /** A host that frames the app shows its own address bar, and hears of a new query only from Streamlit. @param {string} query */
  tellHost(query) {
    if (window.parent !== window) this.streamlit.setTriggerValue("link", query);
  }
}
