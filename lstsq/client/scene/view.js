/** One live picture: holds its camera, glides to new ones, and repaints. */
import { relight } from "../highlight.js";
import { morph } from "../morph.js";
import { asText, between, FLAT, plotLens, spaceLens } from "./camera.js";
import { listenToGestures } from "./gestures.js";
import { paint, paintHandles } from "./paint.js";

const GLIDE_MS = 650;

/** @param {import("./camera.js").Shot} a @param {import("./camera.js").Shot} b */
function sameShot(a, b) {
  const numbers = ({ up, toward, zoom, centre, radius, frame }) => [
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
  /** @type {any} */
  scene;
  /** @type {import("./camera.js").Shot} where the camera is, or is gliding to */
  target = { ...FLAT, centre: [0, 0, 0], radius: 1, frame: [1, 1], focus: [0, 0, 0] };
  /** @type {import("./camera.js").Shot} */
  shot = this.target;
  /** The serial number of the visitor's last camera move: frames from before it have an old camera. */
  steered = 0;
  held = "";
  memory = new Map();

  /** @param {HTMLElement} node @param {import("../store.js").Store} store */
  constructor(node, store) {
    this.node = node;
    this.store = store;
    this.measure();
    const observer = new ResizeObserver(() => {
      if (!node.isConnected) return observer.disconnect();
      this.measure();
      this.paint();
    });
    observer.observe(node);
    listenToGestures(this);
  }

  measure() {
    const { clientWidth: width, clientHeight: height } = this.node;
    const font = Number.parseFloat(getComputedStyle(this.node).fontSize);
    this.canvas = { width, height, font, name: this.node.dataset.scene, memory: this.memory };
  }

  /** @param {any} scene */
  show(scene) {
    const before = this.scene;
    if (scene === before) return;
    this.scene = scene;
    if (!scene.axes) {
      const { up, toward, zoom } = this.steered > this.store.shown ? this.target : scene.camera;
      const target = {
        up,
        toward,
        zoom,
        centre: scene.centre,
        radius: scene.radius,
        frame: scene.frame,
        focus: scene.focus,
      };
      if (!before || before.flat !== scene.flat) this.jump(target);
      else if (!sameShot(target, this.target)) this.glide(target);
      // Zoom closes in on the focus, so it may only move while there is no zoom to show it.
      else if (zoom === 1) this.target.focus = scene.focus;
    }
    this.paint();
  }

  /** @param {import("./camera.js").Shot} target */
  jump(target) {
    cancelAnimationFrame(this.animation);
    this.shot = this.target = target;
  }

  /** @param {import("./camera.js").Shot} target */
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

  /** The visitor moves the camera; `done` tells the state. @param {import("./camera.js").Shot} shot @param {boolean} done */
  steer(shot, done) {
    const key = this.scene.cameraKey;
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
