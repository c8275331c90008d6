/** Typing, pasting and moving in a grid of inputs: any element with `data-grid` whose inputs have a row and column. */
import { operation, source, sourceField } from "./dom.js";
import { sendTyping } from "./typing.js";

const LONGEST_TEXT = 100_000;
/** Text with nothing in it that could separate two cells goes in at the caret, like typing. */
const ONE_VALUE = /^[^\s;,[\]{}&\\=]*(,\d+)?$/;
/** In place of a whole cell, brackets may be an accountant's minus, which the server tells from arithmetic. */
const BRACKETED = /^[(（]/;
/** @type {Record<string, number[]>} */
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {HTMLInputElement} cell */
const position = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column), link: dataset.link });

/** Whether pasted text goes in at the caret. @param {HTMLInputElement} cell @param {string} text */
function isTyping(cell, text) {
  const replacesAll = cell.selectionStart === 0 && cell.selectionEnd === cell.value.length;
  return ONE_VALUE.test(text) && !(replacesAll && BRACKETED.test(text));
}

/** @param {HTMLElement} grid @param {HTMLInputElement} cell @param {KeyboardEvent} event */
function neighbour(grid, cell, event) {
  const { row, column } = position(cell);
  /** @type {(i: number, j: number) => HTMLInputElement | null} */
  const at = (i, j) => grid.querySelector(`[data-row="${i}"][data-column="${j}"]`);
  if (event.key === "Enter") {
    return event.shiftKey ? at(row - 1, column) : (at(row + 1, column) ?? at(0, column + 1) ?? cell);
  }
  const move = MOVES[event.key];
  if (!move || event.shiftKey) return null;
  // Left and right move the caret until it reaches the end of the text.
  const atEdge = move[1] < 0 ? cell.selectionStart === 0 : cell.selectionEnd === cell.value.length;
  return move[0] || atEdge ? at(row + move[0], column + move[1]) : null;
}

/** @param {HTMLElement} root @param {import("./store.js").Store} store */
export function listenToGrids(root, store) {
  /**
   * @template {keyof HTMLElementEventMap} Type
   * @param {Type} type @param {(event: HTMLElementEventMap[Type], grid: HTMLElement, cell: HTMLInputElement) => void} handle
   */
  const on = (type, handle) =>
    root.addEventListener(type, (event) => {
      const [grid, cell] = [source(event, "[data-grid]"), sourceField(event, "input[data-row]")];
      if (grid && cell) handle(event, grid, cell);
    });

  on("input", (_, grid, cell) => {
    const op = { ...operation(grid.dataset.grid), ...position(cell) };
    sendTyping(store, cell, op, { value: cell.value.slice(0, LONGEST_TEXT) });
  });
  on("paste", (event, grid, cell) => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!grid.dataset.paste || isTyping(cell, text.trim())) return;
    event.preventDefault();
    store.send({ ...operation(grid.dataset.paste), ...position(cell), value: text.slice(0, LONGEST_TEXT) });
  });
  on("keydown", (event, grid, cell) => {
    const next =
      event.isComposing || event.ctrlKey || event.metaKey || event.altKey ? null : neighbour(grid, cell, event);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
  // The browser's own undo has one list for the whole page, and would change a cell from another field.
  on("beforeinput", (event, _grid, cell) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    if (document.activeElement === cell) store.travel(event.inputType === "historyUndo" ? "undo" : "redo");
  });
  on("focusin", (_event, _grid, cell) => cell.select());
  // Left to itself, WebKit puts a caret in place of that selection as the click ends.
  on("mousedown", (event, _grid, cell) => {
    if (event.button !== 0 || document.activeElement === cell) return;
    event.preventDefault();
    cell.focus();
  });
}
