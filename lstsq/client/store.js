/**
 * The visitor's state, and the operations that the server has not confirmed yet.
 *
 * Every request carries the last confirmed state and all operations since, so requests can overlap, be lost or go
 * to another server without harm. While a drag is held nothing is confirmed: each of its frames starts afresh from
 * the state in which it began.
 */
import { UndoHistory } from "./history.js";

/** The pause between requests. It grows while the server is too busy to answer them all. */
const GAP_MS = { shortest: 15, longest: 32, up: 4, down: 2 };
/** What a state must leave free in a request, or no operation could ever make it smaller again. */
const ROOM = { bytes: 4096, keys: 10 };

/** @typedef {{do: string, held?: boolean} & Record<string, unknown>} Op */
/** @typedef {{op: Op, serial: number, merge: string, page: string}} Pending */
/** @typedef {{bytes: number, ops: number, keys: number}} Limits what the server accepts in one request */

/** @param {unknown} value @param {number} limit */
function fits(value, limit) {
  const text = JSON.stringify(value);
  return 3 * text.length <= limit || new TextEncoder().encode(text).length <= limit;
}

export class Store {
  /** @type {Pending[]} */
  pending = [];
  /** @type {Map<number, Pending[]>} the operations of each request that is still unanswered */
  asked = new Map();
  /** @type {Record<string, string>} keys that only the browser knows, sent with every request */
  own = { _origin: new URL("./", location.href).href.replace("/~/+/", "/") };
  history = new UndoHistory();
  serial = 0;
  /** The last operation whose effect is on the screen. */
  shown = 0;
  requests = 0;
  answered = -1;
  unsent = false;
  /** Operations up to this one go singly: together they failed, and only the one at fault should be lost. */
  suspect = 0;
  failedAt = -1;
  lastSent = 0;
  gap = GAP_MS.shortest;
  /** @type {(() => void)[]} */
  waiting = [];
  /** @type {(frame: any) => void} */
  onFrame = () => {};
  onMissingUpload = () => {};

  /**
   * @param {HTMLElement} root
   * @param {{page: string, state: Record<string, string>, reply: any, limits: Limits}} opening
   * @param {import("./transport.js").Transport} transport
   */
  constructor(root, { page, state, reply, limits }, transport) {
    this.root = root;
    this.page = page;
    this.state = state;
    this.limits = limits;
    this.transport = transport;
    transport.onReply = (reply) => this.receive(reply);
    transport.onReset = () => {
      const unanswered = this.asked.size > 0;
      this.asked.clear();
      if (unanswered || this.unsent) this.refresh();
    };
    if (reply?.n === 0) this.asked.set(0, []);
    else this.refresh();
  }

  /** Ask for another page. The old one stays, and takes input, until the new one's frame has come. @param {string} page */
  open(page) {
    if (page === this.page) return;
    this.page = page;
    this.refresh();
  }

  /**
   * Do an operation. One with the same `merge` name as the one before replaces it.
   * @param {Op} op
   * @returns {number} its serial number
   */
  send(op, merge = "") {
    if (merge && this.pending.at(-1)?.merge === merge) this.pending.pop();
    for (const earlier of this.pending) earlier.op.held &&= false;
    this.pending.push({ op, serial: ++this.serial, merge, page: this.root.dataset.page ?? this.page });
    this.refresh();
    return this.serial;
  }

  get idle() {
    return !this.unsent && !this.asked.size;
  }

  refresh() {
    this.unsent = true;
    this.root.setAttribute("aria-busy", "true");
    this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    if (!this.unsent || this.asked.size >= this.transport.capacity) return;
    const wait = this.lastSent + this.gap - performance.now();
    if (wait > 0) {
      this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    const batch = this.nextBatch();
    const request = this.request(batch);
    const partial = batch.length < this.pending.length || request.page !== this.page;
    if (partial && this.asked.size) return;
    this.requests = request.n;
    this.unsent = partial;
    this.lastSent = performance.now();
    this.asked.set(request.n, batch);
    if (fits(request, this.limits.bytes)) this.transport.send(request);
    else queueMicrotask(() => this.receive({ n: request.n, failed: true }));
  }

  /** @param {Pending[]} batch */
  request(batch) {
    const state = { ...this.state, ...this.own };
    return { n: this.requests + 1, page: batch[0]?.page ?? this.page, state, ops: batch.map(({ op }) => op) };
  }

  /** The oldest operations, as many as one request can carry. Only after an outage is that not all of them. */
  nextBatch() {
    const [first] = this.pending;
    const elsewhere = this.pending.findIndex(({ page }) => page !== first.page);
    const most = first?.serial <= this.suspect ? 1 : this.limits.ops;
    let batch = this.pending.slice(0, elsewhere < 0 ? most : Math.min(elsewhere, most));
    while (batch.length > 1 && !fits(this.request(batch), this.limits.bytes)) batch = batch.slice(0, batch.length >> 1);
    return batch;
  }

  /** @param {Record<string, string>} state */
  canCarry(state) {
    const { bytes, keys } = this.limits;
    return Object.keys(state).length <= keys - ROOM.keys && fits(state, bytes - ROOM.bytes);
  }

  /** @param {any} reply */
  receive(reply) {
    if (reply.refused) reply = { n: this.requests, failed: true };
    else if (reply.state && !this.canCarry(reply.state)) reply = { n: reply.n, failed: true };
    const done = this.asked.get(reply.n);
    if (!done || reply.n <= this.answered) return;
    const change = this.asked.has(reply.n - 1) ? GAP_MS.up : -GAP_MS.down;
    this.gap = Math.min(Math.max(this.gap + change, GAP_MS.shortest), GAP_MS.longest);
    this.answered = reply.n;
    for (const n of this.asked.keys()) if (n <= reply.n) this.asked.delete(n);
    if (reply.missing_upload) return this.onMissingUpload();
    const last = done.at(-1);
    if (reply.failed && done.length > 1) {
      this.suspect = last.serial;
      return this.refresh();
    }
    if (reply.failed && !last) this.retreat();
    // The notice outlasts the frames of whatever was waiting behind the failure.
    if (reply.failed) this.failedAt = this.serial;
    this.root.toggleAttribute("data-failed", (last?.serial ?? this.serial) <= this.failedAt);
    const overlaps = done.length > 0 && done[0].serial <= this.shown;
    this.shown = last?.serial ?? this.shown;
    if (!last?.op.held) this.confirm(reply, last);
    if (!reply.failed && reply.page === this.page) this.onFrame({ ...reply, overlaps, held: last?.op.held });
    this.flush();
    while (this.idle && this.waiting.length) this.waiting.shift()?.();
    if (this.idle) this.root.removeAttribute("aria-busy");
  }

  /** A page could not be made at all. Stay on the one that is shown, or open this one without its link. */
  retreat() {
    this.page = this.root.dataset.page ?? this.page;
    if (this.root.dataset.page || this.failedAt >= 0) return;
    this.state = { _lang: this.state.lang ?? this.state._lang };
    this.refresh();
  }

  /** @param {any} reply @param {Pending | undefined} last */
  confirm(reply, last) {
    this.pending = this.pending.filter(({ serial }) => serial > this.shown);
    if (reply.failed) return;
    this.history.watch(reply.undoable);
    if (last && last.op.do !== "restore") {
      this.history.record(this.state, reply.state, "value" in last.op && !("held" in last.op) ? last.merge : "");
    }
    this.state = reply.state;
  }

  /** Run a task once everything before it is confirmed. An `optional` one is dropped instead of waiting. */
  whenIdle(/** @type {() => void} */ task, optional = false) {
    if (this.idle) task();
    else if (!optional) this.waiting.push(task);
  }

  /** @param {"undo" | "redo"} direction */
  travel(direction) {
    this.whenIdle(() => {
      const values = this.history.step(direction, this.state);
      if (values) this.send({ do: "restore", values });
    });
  }
}
