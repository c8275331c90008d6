/** A scene, seen through a lens, as SVG markup. */
/** @import {Axis, Plot, Scene, Shape, Vector} from "../types.js" */
/** @import {Lens} from "./camera.js" */
import { toPixel } from "./camera.js";
import { placeLabels } from "./labels.js";
import { clamp, dot } from "./vectors.js";

const FAR = 1e6; // browsers misdraw paths beyond this many pixels
const NAMES = /** @type {const} */ (["part", "link", "lights"]);
const BASE_FONT = 22; // widths are given for labels of this size, and grow with them

/** @typedef {{shape: Shape, pixels: Vector[], behind: boolean}} Drawn */
/** @typedef {{width: number, height: number, font: number, name: string, memory: Map<string, number>}} Canvas */

/** @param {string | undefined} text */
const escaped = (text) => (text ?? "").replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {number[]} pixel */
const xy = (pixel) => `${clamp(pixel[0], -FAR, FAR).toFixed(2)},${clamp(pixel[1], -FAR, FAR).toFixed(2)}`;

/** @param {number[]} from @param {number[]} to */
function direction(from, to) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  return { length, along: length ? [(to[0] - from[0]) / length, (to[1] - from[1]) / length] : [0.7, -0.7] };
}

/** @param {Vector[]} pixels */
const line = (pixels) => `<path d="M${pixels.map(xy).join("L")}"/>`;
/** @param {Vector[]} pixels */
const segments = (pixels) => `<path d="${pixels.map((pixel, i) => (i % 2 ? "L" : "M") + xy(pixel)).join("")}"/>`;
/** @param {Vector[]} pixels */
const area = (pixels) => `<path class="area" d="M${pixels.map(xy).join("L")}Z"/>`;

/** @type {Record<Shape["kind"], (pixels: Vector[], width: number, shape: Shape, lens: Lens) => string>} */
const KINDS = {
  line,
  segments,
  area,
  label: () => "",
  square: ([p, q], _width, _shape, { box, middle }) => {
    const length = Math.hypot(q[0] - p[0], q[1] - p[1]);
    const side = p[0] + length > box[2] && p[0] > middle[0] ? -length : length;
    return area([p, q, [q[0] + side, q[1]], [p[0] + side, p[1]]]);
  },
  dots: (pixels, r, { hollow }) => {
    const circles = pixels.map(([x, y]) => `M${xy([x - r, y])}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`);
    return `<path class="${hollow ? "hollow" : "solid"}" d="${circles.join("")}"/>`;
  },
  arrow: ([tail, tip], width) => {
    const { length, along } = direction(tail, tip);
    const size = Math.min(5 + 2.9 * width, 0.7 * length);
    /** @type {(by: number, side: number) => Vector} */
    const back = (by, side) => [0, 1].map((i) => tip[i] - size * (by * along[i] + side * (i ? along[0] : -along[1])));
    const head = [tip, back(1, 0.38), back(0.78, 0), back(1, -0.38)];
    return `${line([tail, back(0.75, 0)])}<path class="solid" d="M${head.map(xy).join("L")}Z"/>`;
  },
};

/** Whether the shape lies on the far side of the sheet, which passes through the origin. @param {Scene} scene @param {Lens} lens @param {Shape} shape */
function isBehind(scene, lens, shape) {
  if (scene.axes || !scene.sheet) return false;
  const { sheet, radius } = scene;
  const side = Math.sign(dot(sheet, lens.toward));
  const heights = shape.points.map((point) => (side * dot(sheet, point)) / radius);
  return Math.max(...heights) < 1e-6 && Math.min(...heights) < -1e-6;
}

/** @param {Drawn} drawn @param {Lens} lens @param {number} weight */
function drawShape({ shape, pixels, behind }, lens, weight) {
  const width = Number(((shape.width ?? 2) * weight).toFixed(2));
  const opacity = (shape.opacity ?? 1) * (behind ? 0.55 : 1);
  const dash = shape.dash ? ` stroke-dasharray="${1.3 * width + 2} ${1.7 * width + 1}"` : "";
  const data = NAMES.map((name) => (shape[name] ? ` data-${name}="${escaped(shape[name])}"` : ""));
  const body = pixels.length ? KINDS[shape.kind](pixels, width, shape, lens) : "";
  const style = `style="--width:${width}px"${opacity < 1 ? ` opacity="${opacity}"` : ""}${dash}`;
  return `<g class="shape ${shape.role}"${data.join("")} ${style}>${body}</g>`;
}

/** Where a shape's label belongs, and the way in which it would rather step aside. @param {Drawn} drawn @param {Lens} lens @param {number} size @param {Vector[]} busy */
function anchorOf({ shape, pixels }, lens, size, busy) {
  const [first, last] = [pixels[0], pixels[pixels.length - 1]];
  const { along } = direction(first, last);
  if (shape.middle) return { anchor: [0, 1].map((i) => (first[i] + last[i]) / 2), away: [Math.abs(along[1]), 0] };
  if (shape.kind !== "area") {
    const inside = (/** @type {Vector} */ [x, y]) =>
      x > lens.box[0] && x < lens.box[2] && y > lens.box[1] && y < lens.box[3];
    const tries = [1, 0.95, 0.9, 0.8, 0.7, 0.6, 0.5, 0.3].map((t) =>
      [0, 1].map((i) => first[i] + t * (last[i] - first[i])),
    );
    return { anchor: (shape.kind === "line" && tries.find(inside)) || last, away: along };
  }
  // An area is named in the visible corner that is farthest from every arrow.
  const middle = [0, 1].map((i) => pixels.reduce((sum, pixel) => sum + pixel[i], 0) / pixels.length);
  const spots = pixels.map((corner) => {
    const inward = direction(corner, middle).along;
    const within = (/** @type {number} */ i) =>
      clamp(corner[i] + 0.9 * size * inward[i], lens.box[i] + size, lens.box[i + 2] - size);
    const anchor = [within(0), within(1)];
    const room = Math.min(6 * size, ...busy.map((pixel) => direction(anchor, pixel).length));
    return { anchor, away: inward, score: room + anchor[1] / 100 };
  });
  return spots.reduce((best, spot) => (spot.score > best.score ? spot : best));
}

/** @param {Drawn[]} drawn @param {Scene} scene @param {Lens} lens @param {Canvas} canvas */
function drawLabels(drawn, scene, lens, { font, memory }) {
  const rank = (/** @type {Drawn} */ { shape }) => (shape.minor ? 3 : shape.words ? 2 : shape.role === "space" ? 1 : 0);
  const named = drawn.filter(({ shape, pixels }) => pixels.length && (shape.svg || shape.words));
  named.reverse().sort((a, b) => rank(a) - rank(b));
  const busy = drawn
    .filter(({ shape }) => shape.kind === "arrow" || shape.part === "residual")
    .flatMap(({ pixels: [p, q] }) => [0, 0.25, 0.5, 0.75, 1].map((t) => [0, 1].map((i) => p[i] + t * (q[i] - p[i]))));
  const labels = named.map((entry) => {
    const { label, words = "", minor, part } = entry.shape;
    const size = font * (words ? 0.62 : minor ? 0.75 : 1);
    const ems = [...(label ?? words)].map((c) =>
      c === "\u0302" ? 0 : c > "\u2fff" ? 1 : c > "~" || c === " " ? 0.4 : 0.58,
    );
    const width = size * ems.reduce((sum, em) => sum + em, 0.15);
    return {
      ...anchorOf(entry, lens, size, busy),
      width,
      height: size * 0.95,
      size,
      minor,
      key: part + (label ?? words),
    };
  });
  const lines = drawn
    .filter(({ shape, pixels }) => /arrow|line/.test(shape.kind) && pixels.length && pixels.length < 4)
    .map(({ shape, pixels }) => ({
      ends: [pixels[0], pixels[pixels.length - 1]],
      weight: (shape.width ?? 2) > 1.5 ? 5 : 1.5,
    }));
  const rings = scene.handles.map(({ at }) => toPixel(lens, at)).map(([x, y]) => [x - 8, y - 8, x + 8, y + 8]);
  return placeLabels(labels, lines.slice(-120), rings, lens.box, memory).map((middle, index) => {
    const [{ shape }, { size }] = [named[index], labels[index]];
    if (!middle) return "";
    const place = `x="${middle[0].toFixed(1)}" y="${(middle[1] + 0.3 * size).toFixed(1)}" font-size="${size.toFixed(1)}"`;
    return `<text class="label ${shape.role} ${shape.svg ? "set" : ""}" ${place}>${shape.svg ?? escaped(shape.words)}</text>`;
  });
}

/** @param {Plot} plot @param {Lens} lens @param {number} font */
function drawAxes({ axes: [x, y] }, lens, font) {
  const [left, top, right, bottom] = lens.box;
  /** @type {(px: number, py: number, body: string, more?: string) => string} */
  const text = (px, py, body, more = "") => `<text x="${px.toFixed(1)}" y="${py.toFixed(1)}" ${more}>${body}</text>`;
  const widest = (/** @type {Axis["ticks"]} */ ticks) =>
    Math.max(1, ...ticks.map(([, name]) => name.length)) * font * 0.36;
  const every = Math.ceil(((widest(x.ticks) + font / 2) * x.ticks.length) / (right - left));
  const [rules, names] = /** @type {[Vector[], string[]]} */ ([[], []]);
  x.ticks.forEach(([value, name], index) => {
    const [px] = toPixel(lens, [value, 0]);
    rules.push([px, top], [px, bottom]);
    if (index % every === 0) names.push(text(px, bottom + font * 0.8, escaped(name)));
  });
  for (const [value, name] of y.ticks) {
    const [, py] = toPixel(lens, [0, value]);
    rules.push([left, py], [right, py]);
    names.push(text(left - font * 0.3, py + font * 0.2, escaped(name), 'class="end"'));
  }
  /** @type {(axis: Axis, px: number, py: number, turn: number) => string} */
  const title = (axis, px, py, turn) =>
    `<text class="ink ${axis.svg ? "set" : ""}" font-size="${font * (axis.svg ? 0.9 : 0.72)}"
      transform="translate(${xy([px, py])}) rotate(${axis.svg ? 0 : turn})">${axis.svg ?? escaped(axis.title)}</text>`;
  const edges = [
    [left, top],
    [left, bottom],
    [left, bottom],
    [right, bottom],
  ];
  return `<g class="axes muted" font-size="${font * 0.62}"><g class="rules">${segments(rules)}</g>${segments(edges)}
    ${names.join("")}${title(x, (left + right) / 2, bottom + font * 1.8, 0)}
    ${title(y, left - widest(y.ticks) - font * 0.8, (top + bottom) / 2, -90)}</g>`;
}

/** @param {Scene} scene @param {Lens} lens @param {Canvas} canvas */
export function paint(scene, lens, canvas) {
  const { width, height, font, name } = canvas;
  const drawn = scene.shapes.map((shape) => ({
    shape,
    pixels: shape.points.map((point) => toPixel(lens, point)),
    behind: isBehind(scene, lens, shape),
  }));
  const ordered = [...drawn.filter(({ behind }) => behind), ...drawn.filter(({ behind }) => !behind)];
  const [left, top, right, bottom] = lens.box;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"
      role="img" aria-label="${escaped(scene.description)}"${scene.axes ? "" : ' tabindex="0"'}>
    <clipPath id="clip-${name}"><path d="M${left},${top}H${right}V${bottom}H${left}Z"/></clipPath>
    <g>${scene.axes ? drawAxes(scene, lens, font) : ""}</g>
    <g clip-path="url(#clip-${name})">${ordered.map((entry) => drawShape(entry, lens, font / BASE_FONT)).join("")}</g>
    <g>${drawLabels(drawn, scene, lens, canvas).join("")}</g></svg>`;
}

/** The handles are buttons over the picture, so that they take touch and keyboard focus. @param {Scene} scene @param {Lens} lens @param {string} held */
export function paintHandles(scene, lens, held) {
  const buttons = scene.handles.map(({ name, at, role, label, link, lights, guarded }) => {
    const [x, y] = toPixel(lens, at).map((value, i) => clamp(value, lens.box[i], lens.box[i + 2]));
    return `<button type="button" class="handle ${role}${name === held ? " held" : ""}" data-handle="${escaped(name)}"
      data-link="${escaped(link)}" data-lights="${escaped(lights)}" aria-label="${escaped(label)}"
      style="${guarded ? "touch-action:pan-y;" : ""}left:${x.toFixed(2)}px;top:${y.toFixed(2)}px"></button>`;
  });
  return `<div class="handles">${buttons.join("")}</div>`;
}
