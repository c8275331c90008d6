/** The address and the browser's history. Every entry holds its own state, and Back or a reload recalls it. */
/** @import {Frame, Op, State} from "./types.js" */
import { randomName } from "./dom.js";

/** Safari allows a hundred changes in thirty seconds, and throws after that. */
const WRITES = { burst: 20, gapMs: 400 };
const UNCONFIRMED_MS = 300;

/** @typedef {{id: string, page: string, url: string, state?: State, unconfirmed?: Op[]}} Entry */

export class Address {
  /** @type {Map<string, Entry>} an entry that has been left can no longer be written, but its last edit may yet come */
  entries = new Map();
  /** @type {{serial: number, entry: Entry}[]} entries that the browser has gone to, with the operations that recall them */
  stops = [];
  writes = { left: WRITES.burst, at: 0, timer: 0 };
  /** Set while this class changes the history, so that a host can tell that from others' doing. */
  isWriting = false;
  /** @type {(how: "pushState" | "replaceState") => void} */
  onChange = () => {};

  /** @param {import("./store.js").Store} store @param {import("./keeper.js").Keeper} keeper @param {string[]} pages */
  constructor(store, keeper, pages) {
    this.store = store;
    this.keeper = keeper;
    this.pages = pages;
    /** The entry that the browser is at, and the one that the confirmed state belongs to. */
    this.here = this.owner = this.arrive();
    store.listeners.confirmed.push((frame) => this.follow(frame));
    store.listeners.status.push(() => {
      clearTimeout(this.writes.timer);
      this.writes.timer = setTimeout(() => this.write(), UNCONFIRMED_MS);
    });
    addEventListener("popstate", ({ isTrusted }) => {
      if (!isTrusted || this.entry?.id === this.here.id) return;
      if (location.hash && !this.entry) return this.adopt();
      this.here = this.arrive();
      this.recall();
    });
  }

  /** @returns {Entry | undefined} what the browser holds for the present entry */
  get entry() {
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
    const { page, entry } = this;
    const found =
      (entry && (this.entries.get(entry.id) ?? { ...entry })) ?? this.create(page, location.search.slice(1));
    this.entries.set(found.id, found);
    return found;
  }

  /** @param {string} page @param {string} query @returns {Entry} */
  create(page, query) {
    const entry = { id: randomName(), page, url: this.url(page, query) };
    this.entries.set(entry.id, entry);
    return entry;
  }

  /** Bring the state in line with the entry that the browser is at. */
  recall() {
    const { store, here } = this;
    const query = new URL(here.url).search.slice(1);
    store.open(here.page, { do: "recall", kept: this.keeper.read(), entry: here.state, query });
    this.stops.push({ serial: store.serial, entry: here });
    for (const op of here.unconfirmed ?? []) store.send(op, "", here.page);
  }

  /** Something else has added an entry, for another page or an anchor. The visitor's problem goes along. */
  adopt() {
    this.here = this.arrive();
    this.store.open(this.here.page, { do: "recall", kept: this.keeper.read() });
    this.stops.push({ serial: this.store.serial, entry: this.here });
  }

  /** @param {Frame} frame */
  follow({ page, state, link, kept }) {
    while (this.stops[0]?.serial <= this.store.shown) this.owner = this.stops.shift()?.entry ?? this.owner;
    const isNew = page !== this.owner.page;
    if (isNew && (page !== this.store.page || this.stops.length)) return;
    if (isNew) {
      this.write(true);
      this.here = this.owner = this.create(page, "");
    }
    this.owner.state = Object.fromEntries(Object.entries(state).filter(([key]) => !(key in kept)));
    this.owner.unconfirmed = [];
    this.owner.url = this.url(page, link ?? "");
    if (isNew) this.change("pushState", this.here);
    else this.write();
  }

  /** What was typed while the network was down is written too, and done after a reload. */
  write(atOnce = false) {
    const { here, writes, store } = this;
    clearTimeout(writes.timer);
    if (this.stops.length || this.page !== here.page) return;
    here.unconfirmed = store.pending.filter(({ op, page }) => page === here.page && !op.held).map(({ op }) => op);
    if (location.href === here.url && JSON.stringify(this.entry) === JSON.stringify(here)) return;
    const now = performance.now();
    writes.left = Math.min(WRITES.burst, writes.left + (now - writes.at) / WRITES.gapMs);
    writes.at = now;
    if (writes.left >= 1 || atOnce) this.change("replaceState", here);
    else writes.timer = setTimeout(() => this.write(), WRITES.gapMs);
  }

  /** @param {"pushState" | "replaceState"} how @param {Entry} entry */
  change(how, entry) {
    const isElsewhere = location.href !== entry.url;
    this.writes.left--;
    this.isWriting = true;
    try {
      history[how]({ lstsq: entry }, "", entry.url);
    } catch {
      // Past a browser's limit, the next write brings the address up to date.
    }
    this.isWriting = false;
    if (isElsewhere) this.onChange(how);
  }
}
