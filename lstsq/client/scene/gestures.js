/** Pointer and keyboard in a picture: handles send operations, and the background moves the camera. */
/** @import {Handle, Op} from "../types.js" */
import { source } from "../dom.js";
import { orbit, shifted, zoomed } from "./camera.js";
import { combine } from "./vectors.js";

const RADIANS_PER_PIXEL = 0.008;
const CLICK_PIXELS = 4;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @typedef {import("./view.js").SceneView} SceneView */
/** @typedef {{move: (by: number[]) => void, end: (moved: boolean, event: PointerEvent) => void}} Gesture */

/** @param {SceneView} view @param {Event} event */
function handleOf(view, event) {
  const wanted = source(event, "[data-handle]")?.dataset.handle;
  return view.scene.handles.find(({ name, guarded }) => name === wanted && !(guarded && view.isTouched));
}

/** @param {SceneView} view */
const presenting = (view) => view.node.closest("[data-presenting]");

/** @param {SceneView} view @param {Handle} handle @returns {Gesture} */
function dragHandle(view, handle) {
  view.jump(view.target);
  view.held = handle.name;
  view.paint();
  const { lens } = view;
  const merge = `${handle.name} ${performance.now()}`;
  /** @type {Op | undefined} */
  let op;
  return {
    move(by) {
      op = { do: handle.do, handle: handle.name, at: shifted(lens, handle.at, by), along: lens.toward };
      view.store.send({ ...op, held: true }, merge);
    },
    end() {
      view.held = "";
      if (op) view.store.send({ ...op, held: false }, merge);
      view.paint();
    },
  };
}

/** @param {SceneView} view @returns {Gesture} */
function turnCamera(view) {
  const { target: start, steered, isTouched } = view;
  /** @type {boolean | undefined} a finger that sets off up or down is scrolling the page */
  let isTurning;
  return {
    move([dx, dy]) {
      isTurning ??= !isTouched || Math.abs(dx) > Math.abs(dy);
      if (isTurning && !view.scene.flat)
        view.steer(orbit(start, -dx * RADIANS_PER_PIXEL, dy * RADIANS_PER_PIXEL), false);
    },
    end(moved, event) {
      if (event.type === "pointercancel") {
        view.steer(start, false);
        view.steered = steered;
      } else if (view.target !== start) view.steer(view.target, true);
      else if (!moved) click(view, event);
    },
  };
}

/** @param {SceneView} view @param {PointerEvent} event */
function click(view, event) {
  const { lens, scene } = view;
  if (!scene.axes || !scene.click) return;
  const { left, top } = view.node.getBoundingClientRect();
  const pixel = [event.clientX - left, event.clientY - top];
  if (pixel.some((value, i) => value < lens.box[i] || value > lens.box[i + 2])) return;
  view.store.send({
    do: scene.click,
    at: shifted(
      lens,
      lens.centre,
      pixel.map((value, i) => value - lens.middle[i]),
    ),
  });
}

/** @param {SceneView} view */
function listenToPointers(view) {
  const { node } = view;
  /** @type {Map<number, number[]>} */
  const pointers = new Map();
  const spread = () => {
    const [p, q] = pointers.values();
    return Math.hypot(p[0] - q[0], p[1] - q[1]) || 1;
  };
  /** @type {Gesture} */
  let gesture;
  let start = [0, 0];
  let moved = false;

  node.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || view.held) return;
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    if (pointers.size === 2) {
      const [first, shot] = [spread(), view.target];
      gesture.move = () => pointers.size === 2 && view.steer(zoomed(shot, spread() / first), false);
      return;
    }
    view.isTouched = event.pointerType === "touch";
    const handle = handleOf(view, event);
    // A presenter's arrow keys must go on turning the slides, so nothing keeps the focus.
    event.preventDefault();
    const grabbed = source(event, "[data-handle]") ?? node;
    if (handle && !presenting(view)) grabbed.focus({ preventScroll: true, focusVisible: false });
    else if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    grabbed.setPointerCapture(event.pointerId);
    [start, moved] = [[event.clientX, event.clientY], false];
    gesture = handle ? dragHandle(view, handle) : turnCamera(view);
  });
  node.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
    const by = [event.clientX - start[0], event.clientY - start[1]];
    moved ||= Math.hypot(...by) >= CLICK_PIXELS;
    if (moved) gesture.move(by);
  });
  // On the window, because the handle that was grabbed can leave the picture during its own drag.
  const listening = new AbortController();
  const release = (/** @type {PointerEvent} */ event) => {
    if (pointers.delete(event.pointerId) && !pointers.size) gesture.end(moved, event);
    if (!node.closest(".lstsq")) listening.abort();
  };
  addEventListener("pointerup", release, { signal: listening.signal });
  addEventListener("pointercancel", release, { signal: listening.signal });
}

/** Arrows move a handle across the screen, and with Shift up and down move it in depth. @param {SceneView} view @param {Handle} handle @param {number[]} arrow @param {boolean} inDepth */
function nudge(view, handle, [dx, dy], inDepth) {
  const { right, above, toward } = view.lens;
  const at = combine(
    [1, handle.at],
    [dx * handle.step[0], right],
    [dy * handle.step[1] * (inDepth ? -1 : 1), inDepth ? toward : above],
  );
  view.store.send({ do: handle.do, handle: handle.name, at, along: toward, held: false });
}

/** @param {SceneView} view @param {KeyboardEvent} event @returns {boolean} whether the key meant something here */
function press(view, event) {
  const [handle, arrow] = [handleOf(view, event), ARROWS[event.key]];
  if (handle && arrow) {
    // Each press starts from where the one before ended.
    const { name } = handle;
    const latest = () => view.scene.handles.find((other) => other.name === name) ?? handle;
    view.store.whenIdle(() => nudge(view, latest(), arrow, event.shiftKey && !view.scene.flat), event.repeat);
  } else if (handle?.remove && ["Delete", "Backspace"].includes(event.key)) {
    view.store.send({ do: handle.remove, handle: handle.name });
  } else if (arrow && !view.scene.flat && !presenting(view)) {
    view.steer(orbit(view.target, -0.12 * arrow[0], -0.12 * arrow[1]), true);
  } else if (["+", "=", "-"].includes(event.key) && !view.scene.axes) {
    view.steer(zoomed(view.target, event.key === "-" ? 1 / 1.2 : 1.2), true);
  } else {
    return false;
  }
  return true;
}

/** @param {SceneView} view */
export function listenToGestures(view) {
  const { node } = view;
  listenToPointers(view);
  node.addEventListener("keydown", (event) => {
    view.isTouched = false;
    if (!event.ctrlKey && !event.metaKey && !event.altKey && press(view, event)) event.preventDefault();
  });
  node.addEventListener("dblclick", (event) => {
    const handle = handleOf(view, event);
    if (handle?.remove) view.store.send({ do: handle.remove, handle: handle.name });
  });
  node.addEventListener("wheel", (event) => {
    if (view.scene.axes || view.held) return;
    event.preventDefault();
    view.steer(zoomed(view.target, Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0015))), true);
  });
}
