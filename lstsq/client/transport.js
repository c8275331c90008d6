/** Requests go over the live socket, and by Streamlit rerun where that is blocked. */
import { Rerun } from "./rerun.js";
import { LiveSocket } from "./socket.js";

const IN_FLIGHT = 6;
const PATIENCE_MS = 1000;
const HEALTH_MS = 4000;

export class Transport {
  /** @type {"connecting" | "live" | "rerun" | "lost"} */
  mode = "connecting";
  /** @type {(reply: any) => void} */
  onReply = () => {};
  /** Called when requests under way can no longer be expected back. */
  onReset = () => {};
  /** Lets a proxy send this tab's socket and its uploads to the same replica. It is no secret. */
  tab = Math.random().toString(36).slice(2);
  /** How many checks have begun, and the latest of them to have ended. */
  checks = { begun: 0, ended: 0 };

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.rerun = new Rerun(() => this.check());
    this.socket = new LiveSocket(this.url("lstsq/live").replace(/^http/, "ws"), {
      onOpen: () => this.enter("live"),
      onReply: (reply) => this.onReply(reply),
      onClose: () => {
        if (this.mode === "live") this.enter("connecting");
        this.check();
      },
      isWaiting: () => root.hasAttribute("aria-busy"),
      isBlocked: () => this.mode === "rerun" && !root.hasAttribute("aria-busy"),
    });
    setTimeout(() => this.check(), PATIENCE_MS);
    for (const type of ["offline", "online"]) addEventListener(type, () => this.socket.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.socket.probe());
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
    this.rerun.forget();
    this.onReset();
  }

  /** Without the socket, a server that still answers is reached by rerun. */
  async check() {
    if (this.socket.isOpen) return;
    const number = ++this.checks.begun;
    const health = fetch(this.url("_stcore/health"), { cache: "no-store", signal: AbortSignal.timeout(HEALTH_MS) });
    const reachable = await health.then((response) => response.ok).catch(() => false);
    if (this.socket.isOpen || number < this.checks.ended) return;
    this.checks.ended = number;
    if (reachable && this.rerun.isComing) this.enter("connecting");
    else this.enter(reachable && this.rerun.isConnected ? "rerun" : "lost");
  }

  /** @param {object} request */
  send(request) {
    (this.mode === "live" ? this.socket : this.rerun).send(request);
  }

  /** A host that frames the app shows its own address bar, and hears of a new query only from Streamlit. */
  tellHost() {
    if (window.parent !== window) this.rerun.followAddress();
  }
}
