// Makes room for every token: those that meet shrink to share their cell, and then step aside.

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MOST_SHOVES = 40;
const EASING_MS = 70;
const CLOSE_ENOUGH = 0.3;

/**
 * @typedef {{x: number, y: number, radius: number}} Disc
 * @typedef {{cell: number, least: number, width: number, height: number}} Space in pixels
 */

/**
 * @param {number} position
 * @param {number} margin
 * @param {number} extent
 */
function within(position, margin, extent) {
  return Math.min(Math.max(position, margin), extent - margin);
}

/**
 * @param {[number, number][]} anchors where the tokens really are
 * @param {Space} space
 * @returns {Disc[]} which do not overlap
 */
export function spreadOut(anchors, space) {
  const alone = Math.max(space.least, space.cell * 0.34);
  const discs = anchors.map(([x, y], i) => {
    let company = 0;
    let rank = 0;
    anchors.forEach(([otherX, otherY], other) => {
      if ((otherX - x) ** 2 + (otherY - y) ** 2 >= (alone * 1.6) ** 2) return;
      company++;
      if (other < i) rank++;
    });
    if (company === 1) return { x, y, radius: alone };
    // A sunflower of discs, whose own radius is this many of theirs.
    const spread = 1.15 * Math.sqrt(company) + 0.2;
    const radius = Math.max(space.least, (space.cell * 0.44) / spread);
    const isFew = company <= 4;
    const angle = rank * (isFew ? (2 * Math.PI) / company : GOLDEN_ANGLE) - 0.75 * Math.PI;
    const distance = radius * (isFew ? 1 : 1.15 * Math.sqrt(rank + 0.5));
    return {
      x: within(x, radius * spread, space.width) + distance * Math.cos(angle),
      y: within(y, radius * spread, space.height) + distance * Math.sin(angle),
      radius,
    };
  });
  for (let round = 0; round < MOST_SHOVES && shove(discs, space); round++);
  return discs;
}

/**
 * @param {Disc[]} discs
 * @param {Space} space
 * @returns {boolean} whether any overlapped
 */
function shove(discs, { width, height }) {
  let overlapped = false;
  discs.forEach((disc, i) => {
    for (let j = 0; j < i; j++) {
      const other = discs[j];
      const dx = disc.x - other.x || 0.01 * Math.cos(i);
      const dy = disc.y - other.y || 0.01 * Math.sin(i);
      const wanted = disc.radius + other.radius;
      if (dx * dx + dy * dy >= (wanted - CLOSE_ENOUGH) ** 2) continue;
      const share = (wanted / Math.sqrt(dx * dx + dy * dy) - 1) * 0.6;
      disc.x += dx * share;
      disc.y += dy * share;
      other.x -= dx * share;
      other.y -= dy * share;
      overlapped = true;
    }
  });
  for (const disc of discs) {
    disc.x = within(disc.x, disc.radius, width);
    disc.y = within(disc.y, disc.radius, height);
  }
  return overlapped;
}

/** Eases each token towards its place in the crowd. */
export class Crowd {
  isSettled = true;
  /** By racer, and relative to their anchor. @type {Map<number, Disc>} */
  #offsets = new Map();

  /**
   * @param {number[]} racers
   * @param {[number, number][]} anchors
   * @param {Space} space
   * @param {number} elapsedMs
   * @returns {Disc[]}
   */
  arrange(racers, anchors, space, elapsedMs) {
    const kept = Math.exp(-elapsedMs / EASING_MS);
    this.isSettled = true;
    return spreadOut(anchors, space).map((place, i) => {
      const [x, y] = anchors[i];
      const offset = { x: place.x - x, y: place.y - y, radius: place.radius };
      const last = this.#offsets.get(racers[i]) ?? offset;
      for (const key of /** @type {const} */ (["x", "y", "radius"])) {
        const lag = (last[key] - offset[key]) * kept;
        if (Math.abs(lag) < CLOSE_ENOUGH) continue;
        offset[key] += lag;
        this.isSettled = false;
      }
      this.#offsets.set(racers[i], offset);
      return { x: x + offset.x, y: y + offset.y, radius: offset.radius };
    });
  }
}
