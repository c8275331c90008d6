/** Finds each label the spot near its anchor that covers the least. */

const DIRECTIONS = Array.from({ length: 16 }, (_, i) => [Math.cos((i * Math.PI) / 8), Math.sin((i * Math.PI) / 8)]);
const DISTANCES = [0.42, 0.9, 1.7];

/** @typedef {{anchor: number[], away: number[], width: number, height: number, key: string, minor?: boolean}} Label */
/** @typedef {number[]} Box left, top, right, bottom */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.max(0, Math.min(a[2], b[2]) - Math.max(a[0], b[0])) * Math.max(0, Math.min(a[3], b[3]) - Math.max(a[1], b[1]));

/** @param {Box} box @param {number[][]} line */
function crosses(box, [p, q]) {
  let [start, stop] = [0, 1];
  for (const i of [0, 1]) {
    const speed = q[i] - p[i] || 1e-9;
    const [s, t] = [(box[i] - p[i]) / speed, (box[i + 2] - p[i]) / speed];
    start = Math.max(start, Math.min(s, t));
    stop = Math.min(stop, Math.max(s, t));
  }
  return start <= stop;
}

/**
 * @param {Label[]} labels the most important first
 * @param {{ends: number[][], weight: number}[]} lines
 * @param {Box[]} taken
 * @param {Box} view
 * @param {Map<string, number>} memory the spots of the frame before, which are preferred so that labels do not flicker
 * @returns {(number[] | null)[]} the middle of each label, or null for one that has no room
 */
export function placeLabels(labels, lines, taken, view, memory) {
  return labels.map(({ anchor, away, width, height, key, minor }) => {
    /** @type {{cost: number, spot: number, middle: number[], box?: Box}} */
    let best = { cost: Number.POSITIVE_INFINITY, spot: 0, middle: anchor };
    DISTANCES.forEach((distance, ring) => {
      DIRECTIONS.forEach(([dx, dy], turn) => {
        const spot = ring * DIRECTIONS.length + turn;
        let cost = 3 * ring - (dx * away[0] + dy * away[1]) - (memory.get(key) === spot ? 0.9 : 0);
        if (cost >= best.cost) return;
        const gap = distance * height;
        const middle = [anchor[0] + dx * (gap + width / 2), anchor[1] + dy * (gap + height / 2)];
        const box = [middle[0] - width / 2, middle[1] - height / 2, middle[0] + width / 2, middle[1] + height / 2];
        const blocked = overlap(box, view) < 0.98 * width * height || taken.some((other) => overlap(box, other) > 0);
        if (blocked) return;
        for (const { ends, weight } of lines) if (crosses(box, ends)) cost += weight;
        if (cost < best.cost) best = { cost, spot, middle, box };
      });
    });
    if (!best.box || (minor && best.cost > 5)) return null;
    memory.set(key, best.spot);
    taken.push(best.box);
    return best.middle;
  });
}
