/** Typing, pasting and moving in a grid of inputs: any element with `data-grid` whose inputs have a row and column. */
import { edits } from "./morph.js";

const LONGEST_TEXT = 100_000;
/** Text with nothing in it that could separate two cells goes in at the caret, like typing. */
const ONE_VALUE = /^[^\s;,[\]{}&\\=]*(,\d+)?$/;
/** In place of a whole cell, brackets may be an accountant's minus, which the server tells from arithmetic. */
const BRACKETED = /^[(（]/;
const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** @param {HTMLInputElement} cell */
const position = ({ dataset }) => ({ row: Number(dataset.row), column: Number(dataset.column), link: dataset.link });

/** Whether pasted text goes in at the caret. @param {HTMLInputElement} cell @param {string} text */
function isTyping(cell, text) {
  const replacesAll = cell.selectionEnd - cell.selectionStart === cell.value.length;
  return ONE_VALUE.test(text) && !(replacesAll && BRACKETED.test(text));
}

/** @param {HTMLElement} grid @param {HTMLInputElement} cell @param {KeyboardEvent} event */
function neighbour(grid, cell, event) {
  const { row, column } = position(cell);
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
  /** @param {string} type @param {(event: any, grid: HTMLElement, cell: HTMLInputElement) => void} handle */
  const on = (type, handle) =>
    root.addEventListener(type, (event) => {
      const grid = event.target.matches?.("input[data-row]") && event.target.closest("[data-grid]");
      if (grid) handle(event, grid, event.target);
    });

  on("input", (_, grid, cell) => {
    const op = { ...JSON.parse(grid.dataset.grid), ...position(cell) };
    edits.set(cell, store.send({ ...op, value: cell.value.slice(0, LONGEST_TEXT) }, JSON.stringify(op)));
  });
  on("paste", (event, grid, cell) => {
    const text = event.clipboardData.getData("text/plain");
    if (!grid.dataset.paste || isTyping(cell, text.trim())) return;
    event.preventDefault();
    store.send({ ...JSON.parse(grid.dataset.paste), ...position(cell), value: text.slice(0, LONGEST_TEXT) });
  });
  on("keydown", (event, grid, cell) => {
    const next =
      event.isComposing || event.ctrlKey || event.metaKey || event.altKey ? null : neighbour(grid, cell, event);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.select();
  });
  on("focusin", (_event, _grid, cell) => cell.select());
}
