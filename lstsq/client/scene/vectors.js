/** The little arithmetic that a camera needs. */
/** @import {Vector} from "../types.js" */

/** @param {Vector} u @param {Vector} v */
export const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + (u[2] ?? 0) * (v[2] ?? 0);

/** @param {Vector} u @param {Vector} v */
export const cross = (u, v) => [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];

/** The sum of vectors, each times its weight. @param {[number, Vector][]} terms */
export const combine = (...terms) => [0, 1, 2].map((i) => terms.reduce((sum, [k, v]) => sum + k * (v[i] ?? 0), 0));

/** @param {Vector} v */
export const unit = (v) => combine([1 / (Math.hypot(...v) || 1), v]);

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
