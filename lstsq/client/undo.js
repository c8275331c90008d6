/** Undo and redo: earlier values of the keys that the page calls undoable. */
/** @import {State} from "./types.js" */

const DEPTH = 200;

/** @typedef {Map<string, {undo: State[], redo: State[]}>} Stacks pages that edit the same keys share theirs */

export class UndoHistory {
  /** @type {Stacks} */
  all = new Map();
  /** @type {string[]} */
  keys = [];
  stacks = { undo: /** @type {State[]} */ ([]), redo: /** @type {State[]} */ ([]) };
  typingIn = "";

  /** @param {string[]} keys */
  watch(keys) {
    const name = keys.join();
    this.keys = keys;
    this.stacks = this.all.get(name) ?? { undo: [], redo: [] };
    this.all.set(name, this.stacks);
  }

  /** @returns {Stacks} */
  copy() {
    return new Map([...this.all].map(([name, { undo, redo }]) => [name, { undo: [...undo], redo: [...redo] }]));
  }

  /** @param {Stacks} all */
  take(all = new Map()) {
    this.all = all;
    this.typingIn = "";
    this.watch(this.keys);
  }

  /** @param {State} state */
  pick(state) {
    return Object.fromEntries(this.keys.filter((key) => key in state).map((key) => [key, state[key]]));
  }

  /** A run of typing in one place is one step. @param {State} before @param {State} after @param {string} typingIn */
  record(before, after, typingIn) {
    if (this.keys.every((key) => before[key] === after[key])) return;
    if (!typingIn || typingIn !== this.typingIn) this.stacks.undo.push(this.pick(before));
    this.stacks.undo.splice(0, this.stacks.undo.length - DEPTH);
    this.stacks.redo.length = 0;
    this.typingIn = typingIn;
  }

  /** @param {"undo" | "redo"} direction @param {State} state */
  step(direction, state) {
    const values = this.stacks[direction].pop();
    if (values) this.stacks[direction === "undo" ? "redo" : "undo"].push(this.pick(state));
    this.typingIn = "";
    return values;
  }
}
