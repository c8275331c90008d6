/** Streamlit's transport: our server's socket and routes where there are any, and else reruns. */
/** @import {Connection, Delivery, Reply, Request, Transport} from "../types.js" */
/** @import {Channel} from "./channel.js" */
import { dataUrl, randomName } from "../dom.js";
import { LiveSocket } from "./socket.js";

const IN_FLIGHT = 6;
const PATIENCE_MS = 1000;
const HEALTH_MS = 4000;
const PART_BYTES = 2 * 1024 * 1024;
const UPLOADS = "lstsq/upload";
/** @type {Record<number, string>} */
const CAUSES = { 413: "large", 503: "busy" };

/** @param {Blob} blob @returns {Promise<string>} */
const base64 = async (blob) => (await dataUrl(blob)).split(",")[1] ?? "";

/** @implements {Transport} */
export class ByRerun {
  /** @type {Connection} */
  connection = "rerun";
  /** @type {(reply: Reply) => void} */
  onReply = () => {};
  onReset = () => {};
  /** How many checks have begun, and the latest of them to have ended. */
  checks = { begun: 0, ended: 0 };
  /** Lets a proxy send this tab's socket and its uploads to the same replica. It is no secret. */
  tab = randomName();

  /** @param {Channel} channel */
  constructor(channel) {
    this.channel = channel;
    this.channel.onDoubt = () => this.check();
  }

  get capacity() {
    return { connecting: 0, lost: 0, rerun: 1, live: IN_FLIGHT }[this.connection];
  }

  /** The address of one of the server's routes. @param {string} path @param {Record<string, string>} query */
  url(path, query = {}) {
    return new URL(`${path}?${new URLSearchParams({ ...query, tab: this.tab })}`, location.href).href;
  }

  /** @param {Connection} connection */
  enter(connection) {
    if (connection === this.connection) return;
    this.connection = connection;
    this.onReset();
  }

  /** Without the socket, a server that still answers is reached by rerun. */
  async check() {
    const isLive = () => this.connection === "live";
    if (isLive()) return;
    const number = ++this.checks.begun;
    const health = fetch(this.url("_stcore/health"), { cache: "no-store", signal: AbortSignal.timeout(HEALTH_MS) });
    const reachable = await health.then((response) => response.status < 500).catch(() => false);
    if (isLive() || number < this.checks.ended) return;
    this.checks.ended = number;
    this.enter(reachable ? (this.channel.component ? "rerun" : "connecting") : "lost");
  }

  /** @param {Request} request */
  async send(request) {
    const reply = await this.channel.ask({ request });
    if (this.connection === "lost") this.enter("rerun");
    this.onReply(reply);
  }

  /** @type {Transport["upload"]} */
  async upload(file, onProgress, signal) {
    for (let start = 0; !signal.aborted; start += PART_BYTES) {
      const part = await base64(file.slice(start, start + PART_BYTES));
      const last = start + PART_BYTES >= file.size;
      const delivery = await this.channel.ask({ part, start, last, name: file.name });
      if (last || delivery.cause) return signal.aborted ? {} : delivery;
      onProgress((start + PART_BYTES) / file.size);
    }
    return {};
  }

  /** @param {string} token */
  withdraw(token) {
    this.channel.ask({ withdraw: token });
  }

  /** @param {string} name */
  async locate(name) {
    return URL.createObjectURL(new Blob([await this.channel.ask({ file: name })], { type: "text/javascript" }));
  }
}

export class ByOurServer extends ByRerun {
  /** @param {Channel} channel @param {string} assets the folder of the client's files */
  constructor(channel, assets) {
    super(channel);
    this.assets = assets;
    this.enter("connecting");
    this.socket = new LiveSocket(this.url("lstsq/live").replace(/^http/, "ws"), {
      onOpen: () => this.enter("live"),
      onReply: (reply) => this.onReply(reply),
      onClose: () => {
        if (this.connection === "live") this.enter("connecting");
        this.check();
      },
      isBlocked: () => this.connection === "rerun" && !this.channel.queue.length,
    });
    setTimeout(() => this.check(), PATIENCE_MS);
    for (const type of ["offline", "online"]) addEventListener(type, () => this.socket.probe());
    document.addEventListener("visibilitychange", () => document.hidden || this.socket.probe());
  }

  /** @param {Request} request */
  async send(request) {
    if (this.connection === "live") this.socket.send(request);
    else await super.send(request);
  }

  /** @type {Transport["upload"]} */
  upload(file, onProgress, signal) {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    return new Promise((/** @type {(delivery: Delivery) => void} */ resolve) => {
      if (signal.aborted) return resolve({});
      signal.addEventListener("abort", () => request.abort());
      request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
      request.onabort = () => resolve({});
      request.onloadend = () => {
        const token = request.response?.token;
        resolve(token ? { token } : { cause: CAUSES[request.status] ?? "failed" });
      };
      request.open("POST", this.url(UPLOADS, { name: file.name }));
      request.send(file);
    });
  }

  /** @param {string} token */
  withdraw(token) {
    fetch(this.url(UPLOADS, { token }), { method: "DELETE", keepalive: true }).catch(() => {});
  }

  /** @param {string} name */
  async locate(name) {
    return this.assets + name;
  }
}
