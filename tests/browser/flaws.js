/** What is wrong with the look of the page: sideways scrolling, words on words, a failed frame, an unpainted picture. */
// biome-ignore lint/correctness/noUnusedVariables: the test evaluates this file and calls the function
function flaws() {
  const root = document.querySelector("[data-ready]");
  const roots = [...document.querySelectorAll(".lstsq")];
  const found = [];
  for (let node = root; node; node = node.parentElement) {
    if (node.scrollWidth > innerWidth + 1) found.push(`scrolls sideways: ${node.scrollWidth} px`);
  }
  if (document.querySelector("[data-failed]")) found.push("the frame failed");
  for (const node of root.querySelectorAll("[data-scene]")) {
    if (node.checkVisibility() && (!node.querySelector("svg") || /NaN|Infinity/.test(node.innerHTML)))
      found.push(`scene ${node.dataset.scene} is not drawn`);
  }

  const windows = new Map(roots.map((each) => [each, [0, 0, innerWidth, 2500]]));
  const meet = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  /** The part of the screen in which an element's contents can be seen. */
  function windowOf(node) {
    if (!windows.has(node)) {
      const outer = windowOf(node.parentElement);
      const { left, top, right, bottom } = node.getBoundingClientRect();
      const style = getComputedStyle(node);
      const clips = style.overflow !== "visible" && !["inline", "contents"].includes(style.display);
      windows.set(node, clips ? meet(outer, [left, top, right, bottom]) : outer);
    }
    return windows.get(node);
  }

  const words = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    if (!data.trim() || !parent.closest(".lstsq")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    range.selectNode(walker.currentNode);
    for (const { left, top, right, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = meet([left, top + 0.28 * height, right, bottom - 0.22 * height], windowOf(parent));
      if (box[0] < box[2] && box[1] < box[3]) words.push({ box, data, whole: parent.closest(".math, text") ?? parent });
    }
  }
  words.sort((a, b) => a.box[1] - b.box[1]);
  words.forEach((word, index) => {
    for (let next = index + 1; words[next]?.box[1] < word.box[3]; next++) {
      const [left, top, right, bottom] = meet(word.box, words[next].box);
      if (word.whole !== words[next].whole && right - left > 3 && bottom - top > 2)
        found.push(`“${word.data}” overlaps “${words[next].data}”`);
    }
  });
  return [...new Set(found)].slice(0, 3);
}
