/** One live picture: holds its camera, glides to new ones, and repaints. */
/** @import {Scene, Space} from "../types.js" */
/** @import {Shot} from "./camera.js" */
import { randomName } from "../dom.js";
import { relight } from "../highlight.js";
import { morph } from "../morph.js";
import { asText, between, FLAT, plotLens, spaceLens } from "./camera.js";
import { listenToGestures } from "./gestures.js";
import { paint, paintHandles } from "./paint.js";

const GLIDE_MS = 650;

/** @param {Shot} a @param {Shot} b */
function sameShot(a, b) {
  const numbers = (/** @type {Shot} */ { up, toward, zoom, centre, radius, frame }) => [
    ...up,
    ...toward,
    ...frame,
    zoom,
    radius / a.radius,
    ...centre.map((c) => c / a.radius),
  ];
  const others = numbers(b);
  return numbers(a).every((value, index) => Math.abs(value - others[index]) < 2e-4);
}

export class SceneView {
  /** @type {Shot} where the camera is, or is gliding to */
  target = { ...FLAT, centre: [0, 0, 0], radius: 1, frame: [1, 1], focus: [0, 0, 0] };
  shot = this.target;
  lens = spaceLens(this.shot, 1, 1);
  /** The serial number of the visitor's last camera move: frames from before it have an old camera. */
  steered = 0;
  held = "";
  /** Whether it was last used with a finger. */
  isTouched = false;
  animation = 0;
  canvas = { width: 0, height: 0, font: 0, name: randomName(), memory: new Map() };

  /** @param {HTMLElement} node @param {import("../store.js").Store} store @param {Scene} scene */
  constructor(node, store, scene) {
    this.node = node;
    this.store = store;
    this.scene = scene;
    if (!scene.axes) this.jump(this.shotOf(scene));
    this.resize();
    const observer = new ResizeObserver(() => (node.closest(".lstsq") ? this.resize() : observer.disconnect()));
    observer.observe(node);
    listenToGestures(this);
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.node;
    Object.assign(this.canvas, { width, height, font: Number.parseFloat(getComputedStyle(this.node).fontSize) });
    this.paint();
  }

  /** @param {Space} scene @returns {Shot} */
  shotOf({ camera, centre, radius, frame, focus }) {
    const { up, toward, zoom } = this.steered > this.store.shown ? this.target : camera;
    return { up, toward, zoom, centre, radius, frame, focus };
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.scene;
    if (scene === before) return;
    this.scene = scene;
    if (!scene.axes) {
      const target = this.shotOf(scene);
      if (before.flat !== scene.flat) this.jump(target);
      else if (!sameShot(target, this.target)) this.glide(target);
      // Zoom closes in on the focus, so it may only move while there is no zoom to show it.
      else if (target.zoom === 1) this.target.focus = scene.focus;
    }
    this.paint();
  }

  /** @param {Shot} target */
  jump(target) {
    cancelAnimationFrame(this.animation);
    this.shot = this.target = target;
  }

  /** @param {Shot} target */
  glide(target) {
    const from = this.shot;
    this.jump(target);
    const unrelated = Math.abs(Math.log10(target.radius / from.radius)) > 1.5;
    if (unrelated || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = performance.now();
    const step = () => {
      const t = Math.min(1, (performance.now() - start) / GLIDE_MS);
      this.shot = t < 1 ? between(from, target, t * t * (3 - 2 * t)) : target;
      this.paint();
      if (t < 1) this.animation = requestAnimationFrame(step);
    };
    this.shot = from;
    this.animation = requestAnimationFrame(step);
  }

  /** The visitor moves the camera; `done` tells the state. @param {Shot} shot @param {boolean} done */
  steer(shot, done) {
    const key = !this.scene.axes && this.scene.cameraKey;
    this.jump(shot);
    this.paint();
    if (key)
      this.steered = done ? this.store.send({ do: "set", key, value: asText(shot) }, key) : Number.POSITIVE_INFINITY;
  }

  paint() {
    const { scene, canvas } = this;
    if (!scene || !canvas.width || !canvas.height) return;
    this.lens = scene.axes
      ? plotLens(scene, canvas.width, canvas.height, canvas.font)
      : spaceLens(this.shot, canvas.width, canvas.height);
    morph(this.node, paint(scene, this.lens, canvas) + paintHandles(scene, this.lens, this.held));
    relight(this.node);
  }
}
