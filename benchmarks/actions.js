/** Finds every kind of action on the page, does one, and times it from the event to the painted answer. */
{
  const root = document.querySelector("[data-ready]");
  const frame = () => new Promise(requestAnimationFrame);
  const fire = (node, type) => node.dispatchEvent(new Event(type, { bubbles: true }));

  /** @param {HTMLElement} node */
  const kindOf = (node) => {
    if (node.dataset.handle) return `move ${node.dataset.handle.replace(/-?\d+$/, "")}`;
    if (node.dataset.row) return `type in ${JSON.parse(node.closest("[data-grid]").dataset.grid).do}`;
    const { do: name, key } = JSON.parse(node.dataset.op);
    return key ? `${name} ${key}` : name;
  };

  const controls = () =>
    [...root.querySelectorAll(".page-body :is([data-op]:not(a), [data-handle], [data-grid] input[data-row])")].filter(
      (node) =>
        !node.matches(":disabled, [aria-pressed=true], [aria-current], [aria-disabled=true], .example, .remove"),
    );

  /** @param {any} node @param {number} chance between 0 and 1 */
  const operate = (node, chance) => {
    if (node.dataset.handle) {
      node.dispatchEvent(new KeyboardEvent("keydown", { key: chance < 0.5 ? "ArrowUp" : "ArrowLeft", bubbles: true }));
    } else if (node.matches("button, [type=checkbox]")) {
      node.click();
    } else {
      if (node.options) node.selectedIndex = (node.selectedIndex + 1) % node.options.length;
      else if (node.type === "range") node.value = Number(node.min) + chance * (node.max - node.min);
      else node.value = String(2 + Math.floor(chance * 8));
      fire(node, node.type === "range" ? "change" : "input");
    }
  };

  /** @param {() => unknown} act @returns {Promise<number>} milliseconds */
  const timed = async (act) => {
    await frame();
    const start = performance.now();
    await act();
    while (root.hasAttribute("aria-busy")) await new Promise((resolve) => setTimeout(resolve));
    while (root.querySelector(".chart:not([data-drawn])")) await frame();
    await frame();
    await new Promise((resolve) => setTimeout(resolve));
    if (document.querySelector("[data-failed]")) throw new Error("the frame failed");
    return performance.now() - start;
  };

  window.actions = {
    kinds: () => [...new Set(controls().map(kindOf))],
    /** Null if the page no longer offers this kind. */
    time: (kind, chance) => {
      const found = controls().filter((node) => kindOf(node) === kind);
      return found.length ? timed(() => operate(found[Math.floor(chance * found.length)], chance)) : null;
    },
    paste: (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
      return timed(() => root.querySelector("[data-paste] input").dispatchEvent(event));
    },
    go: (page) =>
      timed(async () => {
        document.querySelector(`nav [data-page="${page}"]`).click();
        while (root.dataset.page !== page) await new Promise((resolve) => setTimeout(resolve));
      }),
  };
}
