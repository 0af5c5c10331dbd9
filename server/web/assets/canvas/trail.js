// The passages that someone has walked, each once, in the order of their first crossing.
import { EAST, SOUTH } from "./maze.js";

export class Trail {
  /** The two cells of each passage, one after the other. @type {number[]} */
  ends = [];
  /** @type {Set<number>} */
  #crossed = new Set();

  get length() {
    return this.ends.length / 2;
  }

  /**
   * @param {number} from
   * @param {number} to a neighbour
   * @returns {boolean} whether the passage is new
   */
  add(from, to) {
    const passage = Math.min(from, to) * 2 + (Math.abs(from - to) === 1 ? 0 : 1);
    if (this.#crossed.has(passage)) return false;
    this.#crossed.add(passage);
    this.ends.push(from, to);
    return true;
  }

  /**
   * @param {Uint8Array} sides for each cell, those that were crossed
   * @param {import("./maze.js").Maze} maze
   */
  addSides(sides, maze) {
    sides.forEach((crossed, cell) => {
      for (const side of [EAST, SOUTH]) if (crossed & side) this.add(cell, maze.beyond(cell, side));
    });
  }
}
