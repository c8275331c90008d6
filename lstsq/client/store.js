/**
 * The visitor's state, and the operations that the server has not confirmed yet.
 *
 * Every request carries the last confirmed state and all operations since, so requests can overlap, be lost or go
 * to another server without harm. While a drag is held nothing is confirmed: each of its frames starts afresh from
 * the state in which it began.
 */
/** @import {Frame, Op, Opening, Progress, Reply, State, Transport} from "./types.js" */
import { UndoHistory } from "./undo.js";

/** The pause between requests. It grows while the server is too busy to answer them all. */
const GAP_MS = { shortest: 15, longest: 32, up: 4, down: 2 };
/** What a state must leave free in a request, or no operation could ever make it smaller again. */
const ROOM = { bytes: 4096, keys: 10 };
/** These change the history entry or the file that a request is about, so each has a request to itself. */
const ALONE = ["recall", "file", "file-lost", "transfer-fault"];
const NO_UNDO_STEP = ["restore", "recall"];

/** @typedef {{op: Op, serial: number, merge: string, page: string}} Pending */
/** @typedef {Frame & {held: boolean, overlaps: boolean}} Shown `overlaps`: it repeats operations of the frame before */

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
  /** @type {Map<string, string>} the host's token for each file that it holds */
  tokens = new Map();
  history = new UndoHistory();
  serial = 0;
  /** The last operation whose effect is on the screen. */
  shown = 0;
  /** The page on the screen. It takes input until the frame of `page` has come. */
  shownPage = "";
  /** @type {string[]} what is kept for other pages can be long, and a drag leaves it behind */
  idleKeys = [];
  /** A page that can make no frame until its file has been sent. */
  stalled = "";
  requests = 0;
  answered = -1;
  unsent = false;
  /** Operations up to this one go singly: together they failed, and only the one at fault should be lost. */
  suspect = 0;
  failedAt = -1;
  hasFailed = false;
  lastSent = 0;
  timer = 0;
  gap = GAP_MS.shortest;
  /** @type {(() => void)[]} */
  waiting = [];
  listeners = {
    /** @type {((frame: Frame, ops: Op[]) => void)[]} a frame whose state is confirmed, shown or not */
    confirmed: [],
    /** @type {((frame: Shown) => void)[]} */
    shown: [],
    /** @type {(() => void)[]} whether it is idle, has failed or is connected may have changed */
    status: [],
  };
  /** @type {(file: string) => Promise<void>} gives the host a file, or else sends the operation that does without */
  supply = async () => {};

  /** @param {Transport} transport @param {Opening} opening @param {string} origin where shared links lead */
  constructor(transport, { page, state, limits }, origin) {
    this.transport = transport;
    this.page = page;
    this.state = state;
    this.limits = limits;
    this.origin = origin;
    transport.onReply = (reply) => this.receive(reply);
    transport.onReset = () => {
      this.unsent ||= this.asked.size > 0;
      this.asked.clear();
      this.flush();
    };
  }

  /** @param {Reply | null} reply the frame of the state that the store began with, if there is one to show */
  begin(reply) {
    if (!reply) return this.refresh();
    this.asked.set(0, []);
    this.receive(reply);
  }

  /** Ask for a page, doing an operation on arrival. @param {string} page @param {Op | null} op */
  open(page, op = null) {
    this.page = page;
    if (op) this.send(op, "", page);
    else this.refresh();
  }

  /**
   * Do an operation. One with the same `merge` name as the one before replaces it.
   * @param {Op} op
   * @returns {number} its serial number
   */
  send(op, merge = "", page = this.shownPage || this.page) {
    if (merge && this.pending.at(-1)?.merge === merge) this.pending.pop();
    for (const earlier of this.pending) earlier.op.held &&= false;
    this.pending.push({ op, serial: ++this.serial, merge, page });
    this.refresh();
    return this.serial;
  }

  get idle() {
    return !this.unsent && !this.asked.size;
  }

  refresh() {
    this.unsent = true;
    this.flush();
  }

  flush() {
    clearTimeout(this.timer);
    for (const listener of this.listeners.status) listener();
    if (!this.unsent || this.asked.size >= this.transport.capacity) return;
    const wait = this.lastSent + this.gap - performance.now();
    if (wait > 0) {
      this.timer = setTimeout(() => this.flush(), wait);
      return;
    }
    const batch = this.nextBatch();
    const request = this.request(batch);
    const partial = batch.length < this.pending.length || request.page !== this.page;
    if ((partial && this.asked.size) || request.page === this.stalled) return;
    this.requests = request.n;
    this.unsent = partial;
    this.lastSent = performance.now();
    this.asked.set(request.n, batch);
    if (fits(request, this.limits.bytes)) this.transport.send(request);
    else queueMicrotask(() => this.receive({ n: request.n, failed: true }));
  }

  /** @param {Pending[]} batch */
  fileFor(batch) {
    return String(batch[0]?.op.file ?? this.state._file ?? "");
  }

  /** @param {Pending[]} batch */
  request(batch) {
    const file = this.fileFor(batch);
    const token = this.tokens.get(file);
    const state = { ...this.state, _origin: this.origin, ...(token && { _attached: file, _upload: token }) };
    if (batch.at(-1)?.op.held) for (const key of this.idleKeys) Reflect.deleteProperty(state, key);
    return { n: this.requests + 1, page: batch[0]?.page ?? this.page, state, ops: batch.map(({ op }) => op) };
  }

  /** The oldest operations, as many as one request can carry. Seldom is that not all of them. */
  nextBatch() {
    const [first] = this.pending;
    const alone = (/** @type {Pending} */ { op, serial }) => ALONE.includes(op.do) || serial <= this.suspect;
    const end = this.pending.findIndex((next, i) => i > 0 && (next.page !== first.page || alone(first) || alone(next)));
    let batch = this.pending.slice(0, end < 0 ? this.limits.ops : Math.min(end, this.limits.ops));
    while (batch.length > 1 && !fits(this.request(batch), this.limits.bytes)) batch = batch.slice(0, batch.length >> 1);
    return batch;
  }

  /** @param {State} state */
  canCarry(state) {
    const { bytes, keys } = this.limits;
    return Object.keys(state).length <= keys - ROOM.keys && fits(state, bytes - ROOM.bytes);
  }

  /** @param {Reply} reply */
  receive(reply) {
    const n = "refused" in reply ? this.requests : reply.n;
    const batch = this.asked.get(n);
    if (!batch || n <= this.answered) return;
    const change = this.asked.has(n - 1) ? GAP_MS.up : -GAP_MS.down;
    this.gap = Math.min(Math.max(this.gap + change, GAP_MS.shortest), GAP_MS.longest);
    this.answered = n;
    for (const earlier of this.asked.keys()) if (earlier <= n) this.asked.delete(earlier);
    if ("missing_upload" in reply) {
      this.tokens.delete(this.fileFor(batch));
      this.stall(batch[0]?.page ?? this.page, this.fileFor(batch));
    } else if (!("state" in reply && this.canCarry(reply.state))) {
      this.fail(batch);
    } else if ("wants" in reply) {
      this.confirm(reply, batch.slice(0, reply.done));
      this.stall(reply.page, reply.wants);
    } else {
      this.take(reply, batch);
    }
    this.flush();
    while (this.idle && this.waiting.length) this.waiting.shift()?.();
  }

  /** @param {Frame} frame @param {Pending[]} batch */
  take(frame, batch) {
    const last = batch.at(-1);
    // The notice outlasts the frames of whatever was waiting behind the failure.
    this.hasFailed = (last?.serial ?? this.serial) <= this.failedAt;
    const shown = { ...frame, held: Boolean(last?.op.held), overlaps: batch[0]?.serial <= this.shown };
    this.shown = last?.serial ?? this.shown;
    if (!shown.held) {
      this.confirm(frame, batch);
      for (const listener of this.listeners.confirmed)
        listener(
          frame,
          batch.map(({ op }) => op),
        );
    }
    if (frame.page !== this.page) return;
    this.shownPage = frame.page;
    this.idleKeys = Object.keys(frame.kept).filter((key) => !frame.recalls.includes(key));
    for (const listener of this.listeners.shown) listener(shown);
  }

  /** @param {Progress} reply @param {Pending[]} done */
  confirm(reply, done) {
    this.history.watch(reply.undoable);
    const oldest = this.pending[0]?.serial ?? this.serial + 1;
    let before = this.state;
    done.forEach(({ op, merge, serial }, index) => {
      const after = index === done.length - 1 ? reply.state : reply.steps?.[index];
      if (!after || (serial < oldest && index < done.length - 1)) return;
      if (!NO_UNDO_STEP.includes(op.do))
        this.history.record(before, after, "value" in op && !("held" in op) ? merge : "");
      before = after;
    });
    this.pending = this.pending.filter(({ serial }) => serial > (done.at(-1)?.serial ?? 0));
    this.state = reply.state;
  }

  /** @param {Pending[]} batch */
  fail(batch) {
    const last = batch.at(-1);
    if (last && batch.length > 1) {
      this.suspect = last.serial;
      this.unsent = true;
      return;
    }
    this.shown = last?.serial ?? this.shown;
    if (!last?.op.held) this.pending = this.pending.filter(({ serial }) => serial > this.shown);
    // Where a page could not be made at all, stay on the one that is shown, or open this one without its link.
    if (!last) this.page = this.shownPage || this.page;
    if (!last && !this.shownPage && this.failedAt < 0) this.state = { _lang: this.state.lang ?? this.state._lang };
    this.unsent ||= last ? last.page !== this.shownPage : !this.shownPage && this.failedAt < 0;
    this.failedAt = this.serial;
    this.hasFailed = true;
  }

  /** @param {string} page @param {string} file */
  async stall(page, file) {
    this.unsent = true;
    this.asked.clear();
    if (this.tokens.has(file)) return;
    this.stalled = page;
    await this.supply(file);
    this.stalled = "";
    this.flush();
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
