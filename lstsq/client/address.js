/** The address and the browser's history. Every entry has its own state, and Back or a reload recalls it. */
/** @import {Frame, Op, State} from "./types.js" */
import { randomName, withStorage } from "./dom.js";

/** Safari allows a hundred changes of the address in thirty seconds, and the others two hundred in ten. */
const WRITES = navigator.vendor.startsWith("Apple") ? { burst: 20, gapMs: 400 } : { burst: 90, gapMs: 100 };
const PREFIX = "lstsq/entry/";

/**
 * An entry that has been left can no longer be written, though its last edit may yet be confirmed. So the history holds
 * only its id, and the tab's storage the rest.
 * @typedef {{id: string, page: string, url: string, next?: string, state?: State, unconfirmed?: Op[]}} Entry
 */

function forgetEntries() {
  for (const key of Object.keys(sessionStorage)) if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
}

/** If the storage is full, older entries fall back on their addresses. @param {Entry} entry */
function save(entry) {
  for (const isLastTry of [false, true]) {
    try {
      if (isLastTry) forgetEntries();
      return sessionStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
    } catch {}
  }
}

export class Address {
  /** @type {Map<string, {entry: Entry, undo?: import("./undo.js").Stacks}>} */
  visited = new Map();
  /** @type {{serial: number, entry: Entry}[]} entries that the browser has gone to, with the operations that recall them */
  stops = [];
  writes = { left: WRITES.burst, at: 0, timer: 0 };
  /** Set while this class changes the history, so that a host can tell that from others' doing. */
  isWriting = false;
  /** @type {() => unknown} called when an entry gets another address */
  onRewrite = () => {};

  /** @param {import("./store.js").Store} store @param {import("./keeper.js").Keeper} keeper @param {string[]} pages */
  constructor(store, keeper, pages) {
    this.store = store;
    this.keeper = keeper;
    this.pages = pages;
    /** The entry that the browser is at, and the one that the confirmed state belongs to. */
    this.here = this.owner = this.arrive();
    store.listeners.confirmed.push((frame, ops) => {
      if (ops.some((op) => op.do === "erase")) {
        withStorage(forgetEntries);
        this.visited.clear();
      }
      this.follow(frame);
    });
    addEventListener("popstate", ({ isTrusted }) => {
      if (!isTrusted || this.id === this.here.id) return;
      if (location.hash && !this.id) return this.adopt();
      this.here = this.arrive();
      this.recall();
    });
    addEventListener("pagehide", () => this.saveUnconfirmed());
    document.addEventListener("visibilitychange", () => this.saveUnconfirmed());
  }

  /** @returns {string | undefined} of the present entry, unless something else has made it */
  get id() {
    return history.state?.lstsq;
  }

  get page() {
    const last = location.pathname.split("/").pop() ?? "";
    return this.pages.includes(last) ? last : this.pages[0];
  }

  /** @param {string} page @param {string} query */
  url(page, query) {
    return new URL(`./${page === this.pages[0] ? "" : page}${query && `?${query}`}`, location.href).href;
  }

  /** @returns {Entry} */
  arrive() {
    const { page, id = randomName() } = this;
    return this.find(id) ?? { id, page, url: this.url(page, location.search.slice(1)) };
  }

  /** @returns {Entry | undefined} */
  find(id = "") {
    return this.visited.get(id)?.entry ?? withStorage(() => JSON.parse(sessionStorage[PREFIX + id]));
  }

  /** Something else has added an entry in place of those that followed the present one. */
  mend() {
    const ahead = [];
    for (let entry = this.find(this.here.next); entry; entry = this.find(entry.next)) ahead.push(entry);
    // An entry cannot be taken away again.
    if (!ahead.length) ahead.push({ ...this.here, id: randomName() });
    for (const [index, entry] of ahead.entries()) this.change(index ? "pushState" : "replaceState", entry);
    history.go(-ahead.length);
  }

  /** Bring the state in line with the entry that the browser is at. */
  recall() {
    const { store, here } = this;
    const query = new URL(here.url).search.slice(1);
    store.open(here.page, { do: "recall", kept: this.keeper.read(), entry: here.state, query });
    this.stops.push({ serial: store.serial, entry: here });
    for (const op of here.unconfirmed?.splice(0) ?? []) store.send(op, "", here.page);
  }

  /** Something else has added an entry, for another page or an anchor. The visitor's problem goes along. */
  adopt() {
    this.here = this.arrive();
    this.visited.set(this.here.id, { entry: this.here, undo: this.store.history.copy() });
    this.store.open(this.here.page, { do: "recall", kept: this.keeper.read() });
    this.stops.push({ serial: this.store.serial, entry: this.here });
  }

  /** @param {Frame} frame */
  follow({ page, state, link, kept }) {
    const { store } = this;
    while (this.stops[0]?.serial <= store.shown) {
      this.owner = this.stops.shift()?.entry ?? this.owner;
      store.history.take(this.visited.get(this.owner.id)?.undo);
    }
    const isNew = page !== this.owner.page;
    if (isNew && (page !== store.page || this.stops.length)) return;
    if (isNew) {
      this.write(true);
      this.owner.next = randomName();
      save(this.owner);
      this.here = this.owner = { id: this.owner.next, page, url: "" };
    }
    const entry = this.owner;
    entry.state = Object.fromEntries(Object.entries(state).filter(([key]) => !(key in kept)));
    entry.unconfirmed = [];
    entry.url = this.url(page, link ?? "");
    this.visited.set(entry.id, { entry, undo: store.history.copy() });
    save(entry);
    if (isNew) this.change("pushState", entry);
    else this.write();
  }

  /** What is typed just before a reload, or while the network is down, is done when its entry is next recalled. */
  saveUnconfirmed() {
    const stops = [{ serial: 0, entry: this.owner }, ...this.stops];
    stops.forEach(({ serial, entry }, index) => {
      const end = stops[index + 1]?.serial ?? Number.POSITIVE_INFINITY;
      const own = this.store.pending.filter(
        (next) => serial < next.serial && next.serial < end && next.page === entry.page,
      );
      save({ ...entry, unconfirmed: own.map(({ op }) => op).filter((op) => !op.held && op.do !== "recall") });
    });
  }

  write(atOnce = false) {
    const { here, writes } = this;
    clearTimeout(writes.timer);
    if (this.stops.length || this.page !== here.page) return;
    if (location.href.split("#")[0] === here.url && this.id === here.id) return;
    const now = performance.now();
    writes.left = Math.min(WRITES.burst, writes.left + (now - writes.at) / WRITES.gapMs);
    writes.at = now;
    if (writes.left < 1 && !atOnce) {
      writes.timer = setTimeout(() => this.write(), WRITES.gapMs);
    } else {
      const isElsewhere = location.href !== here.url;
      this.change("replaceState", here);
      if (isElsewhere) this.onRewrite();
    }
  }

  /** @param {"pushState" | "replaceState"} how @param {Entry} entry */
  change(how, entry) {
    this.writes.left--;
    this.isWriting = true;
    try {
      history[how]({ lstsq: entry.id }, "", entry.url);
    } catch {
      // Past a browser's limit, the next write brings the address up to date.
    }
    this.isWriting = false;
  }
}
