/** The camera, and the lens that takes a scene's coordinates to pixels and back. Views are orthographic. */
import { clamp, combine, cross, dot, unit } from "./vectors.js";

/** @import {Camera, Plot, Vector} from "../types.js" */
/** @typedef {Camera & {centre: number[], radius: number, frame: number[], focus: number[]}} Shot */

export const FLAT = { up: [0, 1, 0], toward: [0, 0, 1], zoom: 1 };
const POLE = Math.PI / 2 - 1e-3;

/** Turn about the camera's up axis, and raise it. @param {Shot} camera @param {number} turn @param {number} raise */
export function orbit(camera, turn, raise) {
  const right = unit(cross(camera.up, camera.toward));
  const level = combine([Math.cos(turn), cross(right, camera.up)], [Math.sin(turn), right]);
  const elevation = clamp(Math.asin(clamp(dot(camera.up, camera.toward), -1, 1)) + raise, -POLE, POLE);
  return { ...camera, toward: unit(combine([Math.cos(elevation), level], [Math.sin(elevation), camera.up])) };
}

/** @param {Shot} camera @param {number} factor */
export const zoomed = (camera, factor) => ({ ...camera, zoom: clamp(camera.zoom * factor, 0.2, 500) });

/** @param {Camera} camera */
export const asText = ({ up, toward, zoom }) =>
  [...up, ...toward, zoom].map((value) => Number(value.toFixed(5))).join();

/** @param {Camera} camera */
function axes({ up, toward }) {
  const right = unit(cross(up, toward));
  return { right, above: cross(toward, right), toward };
}

/** The shot a fraction `t` of the way from one to another. @param {Shot} from @param {Shot} to @param {number} t */
export function between(from, to, t) {
  /** @type {(u: Vector, v: Vector) => Vector} */
  const mix = (u, v) => combine([1 - t, u], [t, v]);
  const [a, b] = [axes(from), axes(to)];
  // The detour to the right keeps a half turn from passing through the middle of the picture.
  const detour = Math.max(0, -dot(a.toward, b.toward)) * 2 * t * (1 - t);
  return {
    toward: unit(combine([1, mix(a.toward, b.toward)], [detour, a.right])),
    up: unit(mix(a.above, b.above)),
    zoom: from.zoom * (to.zoom / from.zoom) ** t,
    centre: mix(from.centre, to.centre),
    focus: mix(from.focus, to.focus),
    frame: mix(from.frame, to.frame),
    radius: from.radius ** (1 - t) * to.radius ** t,
  };
}

/**
 * @typedef {object} Lens
 * @property {number[]} middle the pixel of `centre`
 * @property {number[]} centre
 * @property {number[]} units the length in the scene of one pixel, across and up
 * @property {number[]} box left, top, right and bottom of the drawing area
 * @property {number[]} right
 * @property {number[]} above
 * @property {number[]} toward
 */

/** @param {Shot} shot @param {number} width @param {number} height @returns {Lens} */
export function spaceLens(shot, width, height) {
  const size = (2 * shot.radius * Math.max(shot.frame[0] / width, shot.frame[1] / height)) / shot.zoom;
  const centre = combine([1 / shot.zoom, shot.centre], [1 - 1 / shot.zoom, shot.focus]);
  const box = [0, 0, width, height];
  return { ...axes(shot), middle: [width / 2, height / 2], centre, units: [size, size], box };
}

/** @param {Plot} scene @param {number} width @param {number} height @param {number} font @returns {Lens} */
export function plotLens(scene, width, height, font) {
  const [x, y] = scene.axes;
  const longest = Math.max(1, ...y.ticks.map(([, text]) => text.length));
  const area = [font * (1.5 + 0.36 * longest), font * 0.5, width - font * 0.6, height - font * 2.1];
  const spans = [x, y].map(({ range }) => range[1] - range[0]);
  let units = spans.map((span, i) => span / Math.max(1, area[i + 2] - area[i]));
  if (scene.equal) units = units.map(() => Math.max(...units));
  const middle = [0, 1].map((i) => (area[i] + area[i + 2]) / 2);
  const box = [-1, 1].flatMap((side) => [0, 1].map((i) => middle[i] + (side * spans[i]) / units[i] / 2));
  return { ...axes(FLAT), middle, centre: [x, y].map(({ range }) => range[0] / 2 + range[1] / 2), units, box };
}

/** @param {Lens} lens @param {number[]} point */
export function toPixel(lens, point) {
  const { centre, middle, units } = lens;
  const offset = [point[0] - centre[0], point[1] - centre[1], (point[2] ?? 0) - (centre[2] ?? 0)];
  return [middle[0] + dot(offset, lens.right) / units[0], middle[1] - dot(offset, lens.above) / units[1]];
}

/** The point moved by some pixels, parallel to the screen. @param {Lens} lens @param {number[]} point @param {number[]} by */
export const shifted = (lens, point, by) =>
  combine([1, point], [by[0] * lens.units[0], lens.right], [-by[1] * lens.units[1], lens.above]);
