/**
 * The visitor's state, and the operations that the server has not confirmed yet.
 *
 * Every request carries the last confirmed state and all operations since, so requests can overlap, be lost or go
 * to another server without harm. While a drag is held nothing is confirmed: each of its frames starts afresh from
 * the state in which it began.
 */
import { UndoHistory } from "./history.js";

const SHORTEST_GAP_MS = 15;

/** @typedef {{do: string, held?: boolean} & Record<string, unknown>} Op */
/** @typedef {{op: Op, serial: number, merge: string}} Pending */

export class Store {
  /** @type {Pending[]} */
  pending = [];
  /** @type {Map<number, Pending[]>} the operations of each request that is still unanswered */
  asked = new Map();
  /** @type {Record<string, string>} keys that only the browser knows, sent with every request */
  own = { _origin: new URL("./", location.href).href.replace("/~/+/", "/") };
  history = new UndoHistory();
  page = "";
  serial = 0;
  /** The last operation whose effect is on the screen. */
  shown = 0;
  requests = 0;
  answered = -1;
  unsent = false;
  lastSent = 0;
  /** @type {(() => void)[]} */
  waiting = [];
  /** @type {(frame: any) => void} */
  onFrame = () => {};
  onMissingUpload = () => {};

  /**
   * @param {HTMLElement} root
   * @param {Record<string, string>} state
   * @param {import("./transport.js").Transport} transport
   */
  constructor(root, state, transport) {
    this.root = root;
    this.state = state;
    this.transport = transport;
    transport.onReply = (reply) => this.receive(reply);
    transport.onReset = () => {
      const unanswered = this.asked.size > 0;
      this.asked.clear();
      if (unanswered || this.unsent) this.refresh();
    };
  }

  /** Follow Streamlit to a page. The first page comes with its frame. @param {string} page @param {any} reply */
  open(page, reply) {
    if (page === this.page) return;
    const hasFrame = !this.page && reply?.n === 0;
    this.page = page;
    if (hasFrame) this.asked.set(0, []);
    else this.refresh();
  }

  /**
   * Do an operation. One with the same `merge` name as the one before replaces it.
   * @param {Op} op
   * @returns {number} its serial number
   */
  send(op, merge = "") {
    if (merge && this.pending.at(-1)?.merge === merge) this.pending.pop();
    for (const earlier of this.pending) earlier.op.held &&= false;
    this.pending.push({ op, serial: ++this.serial, merge });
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
    const wait = this.lastSent + SHORTEST_GAP_MS - performance.now();
    if (wait > 0) {
      this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    const n = ++this.requests;
    this.unsent = false;
    this.lastSent = performance.now();
    this.asked.set(n, [...this.pending]);
    const ops = this.pending.map(({ op }) => op);
    this.transport.send({ n, page: this.page, state: { ...this.state, ...this.own }, ops });
  }

  /** @param {any} reply */
  receive(reply) {
    const done = this.asked.get(reply.n);
    if (!done || reply.n <= this.answered) return;
    this.answered = reply.n;
    for (const n of this.asked.keys()) if (n <= reply.n) this.asked.delete(n);
    if (reply.missing_upload) return this.onMissingUpload();
    this.root.toggleAttribute("data-failed", Boolean(reply.failed));
    const last = done.at(-1);
    const overlaps = done.length > 0 && done[0].serial <= this.shown;
    this.shown = last?.serial ?? this.shown;
    if (!last?.op.held) this.confirm(reply, last);
    if (!reply.failed && reply.page === this.page) this.onFrame({ ...reply, overlaps, held: last?.op.held });
    this.flush();
    while (this.idle && this.waiting.length) this.waiting.shift()?.();
    if (this.idle) this.root.removeAttribute("aria-busy");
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
