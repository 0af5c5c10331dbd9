// A maze's walls, and the ways through them.

export const NORTH = 1;
export const SOUTH = 2;
export const EAST = 4;
export const WEST = 8;
/** The wall byte of a cell in fog. It reads as solid. */
export const UNSEEN = 31;

const SIDES = [NORTH, SOUTH, EAST, WEST];

/** @param {number} direction */
export function opposite(direction) {
  return ((direction & (NORTH | EAST)) << 1) | ((direction & (SOUTH | WEST)) >> 1);
}

export class Maze {
  /** The cells that came out of the fog after it was made, in order. @type {number[]} */
  revealed = [];

  /**
   * @param {import("../game/wire.js").Outline} outline
   * @param {ArrayLike<number>} walls
   */
  constructor({ width, height, start, exit }, walls) {
    this.width = width;
    this.height = height;
    this.start = start;
    this.exit = exit;
    this.walls = Uint8Array.from(walls);
    this.isFoggy = this.walls.includes(UNSEEN);
  }

  /**
   * @param {number} cell
   * @param {number} walls
   */
  reveal(cell, walls) {
    this.walls[cell] = walls;
    this.revealed.push(cell);
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  pointOf(cell) {
    return [cell % this.width, Math.floor(cell / this.width)];
  }

  /** @param {number} cell */
  placeInWords(cell) {
    const [x, y] = this.pointOf(cell);
    return `column ${x + 1}, row ${y + 1}`;
  }

  /**
   * @param {number} cell
   * @param {number} side
   */
  beyond(cell, side) {
    if (side === NORTH) return cell - this.width;
    if (side === SOUTH) return cell + this.width;
    return side === EAST ? cell + 1 : cell - 1;
  }

  /**
   * A bit for each open side.
   * @param {number} cell
   */
  exits(cell) {
    return ~this.walls[cell] & (NORTH | SOUTH | EAST | WEST);
  }

  /** @param {number} cell */
  neighbours(cell) {
    return SIDES.filter((side) => !(this.walls[cell] & side)).map((side) =>
      this.beyond(cell, side),
    );
  }

  /**
   * @param {number} origin
   * @returns {Int32Array} each cell's steps from there, or -1
   */
  distancesFrom(origin) {
    const distances = new Int32Array(this.walls.length).fill(-1);
    distances[origin] = 0;
    const queue = [origin];
    for (const cell of queue) {
      for (const next of this.neighbours(cell)) {
        if (distances[next] >= 0) continue;
        distances[next] = distances[cell] + 1;
        queue.push(next);
      }
    }
    return distances;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} mostSteps
   * @returns {number[] | null} the cells after `from` on a shortest way, if one is that short
   */
  wayBetween(from, to, mostSteps) {
    const cameFrom = new Map([[from, from]]);
    let edge = [from];
    for (let steps = 0; steps < mostSteps && !cameFrom.has(to); steps++) {
      edge = edge.flatMap((cell) => {
        const fresh = this.neighbours(cell).filter((next) => !cameFrom.has(next));
        for (const next of fresh) cameFrom.set(next, cell);
        return fresh;
      });
    }
    if (!cameFrom.has(to)) return null;
    const way = [];
    for (let cell = to; cell !== from; cell = cameFrom.get(cell) ?? from) way.unshift(cell);
    return way;
  }
}
