// Walks a racer's token along the passages, at an even pace, to where the server last saw them.
import { Trail } from "./trail.js";

/** A longer gap is jumped, since the way that was taken is anyone's guess. */
const FARTHEST_STEPS = 24;
const SLOWEST_STRIDE_MS = 200;
/** This much lag is not made up, since it evens out the network's jitter. */
const EASY_LAG_MS = 150;
export const TAIL_CELLS = 6;

/**
 * Where a token is: `part` of the way from the last of `behind` to `next`.
 * @typedef {{behind: number[], next: number, part: number}} Pose
 */

/**
 * How long a token takes from cell to cell. At a slow pace it hops, or it would be a step late.
 * @param {number} stepMs
 */
export function strideMs(stepMs) {
  return Math.min(stepMs, SLOWEST_STRIDE_MS);
}

export class Glider {
  /** Where the racer really is. @type {number | null} */
  cell = null;
  trail = new Trail();

  /** The last few cells that the token has reached. @type {number[]} */
  #behind = [];
  /** @type {number[]} */
  #ahead = [];
  #part = 0;
  #strideMs;

  /** @param {number} stepMs */
  constructor(stepMs) {
    this.#strideMs = strideMs(stepMs);
  }

  get isMoving() {
    return this.#ahead.length > 0;
  }

  /** @returns {Pose | null} */
  get pose() {
    if (this.cell === null) return null;
    return { behind: this.#behind, next: this.#ahead[0] ?? this.cell, part: this.#part };
  }

  /**
   * @param {number | null} cell
   * @param {import("./maze.js").Maze} maze
   */
  headFor(cell, maze) {
    const way =
      this.cell === null || cell === null ? null : maze.wayBetween(this.cell, cell, FARTHEST_STEPS);
    if (!way) {
      this.jumpTo(cell);
      return;
    }
    this.cell = cell;
    this.#ahead.push(...way);
    // No frames are drawn in a hidden tab.
    if (this.#ahead.length > FARTHEST_STEPS) this.advance(Infinity);
  }

  /** @param {number | null} cell */
  jumpTo(cell) {
    this.advance(Infinity);
    this.cell = cell;
    this.#behind = cell === null ? [] : [cell];
  }

  /** @param {number} elapsedMs */
  advance(elapsedMs) {
    const easySteps = Math.max(2, EASY_LAG_MS / this.#strideMs);
    const haste = Math.max(1, (this.#ahead.length - this.#part) / easySteps);
    this.#part += (elapsedMs * haste) / this.#strideMs;
    for (const cell of this.#ahead.splice(0, Math.floor(this.#part))) {
      this.trail.add(this.#behind[this.#behind.length - 1], cell);
      this.#behind = [...this.#behind.slice(1 - TAIL_CELLS), cell];
    }
    this.#part = this.isMoving ? this.#part % 1 : 0;
  }
}
