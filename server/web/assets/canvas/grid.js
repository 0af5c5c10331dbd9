// Where a maze's cells lie on a canvas, in device pixels.

/** Below this many CSS pixels a cell, the walls are only a texture, and must not drown the rest. */
const FINE_CELL = 7;

export class Grid {
  /**
   * @param {import("./maze.js").Maze} maze
   * @param {import("./surface.js").Surface} surface
   */
  constructor(maze, { canvas, em, ratio }) {
    this.maze = maze;
    const margin = em * 0.7;
    const fit = Math.max(
      0.1,
      Math.min(
        (canvas.width - 2 * margin) / maze.width,
        (canvas.height - 2 * margin) / maze.height,
        em * 9,
      ),
    );
    // Whole pixels keep the walls sharp, unless that would waste a fifth of the room.
    const isWhole = fit >= 2 && Math.floor(fit) >= fit * 0.8;
    /** The distance from one cell to the next. */
    this.size = isWhole ? Math.floor(fit) : fit;
    this.wall = isWhole
      ? Math.max(1, Math.round(Math.min(this.size * 0.09, em * 0.3)))
      : fit * 0.35;
    this.isFine = this.size < FINE_CELL * ratio;
    this.width = maze.width * this.size + this.wall;
    this.height = maze.height * this.size + this.wall;
    this.left = Math.round((canvas.width - this.width) / 2);
    this.top = Math.round((canvas.height - this.height) / 2);
  }

  /**
   * The outer corner of a cell's north and west walls.
   * @param {number} cell
   * @returns {[number, number]}
   */
  corner(cell) {
    const [x, y] = this.maze.pointOf(cell);
    return [this.left + x * this.size, this.top + y * this.size];
  }

  /**
   * @param {number} cell
   * @returns {[number, number]}
   */
  centre(cell) {
    const [x, y] = this.corner(cell);
    const half = (this.size + this.wall) / 2;
    return [x + half, y + half];
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} part of the way
   * @returns {[number, number]}
   */
  between(from, to, part) {
    const [[x0, y0], [x1, y1]] = [this.centre(from), this.centre(to)];
    return [x0 + (x1 - x0) * part, y0 + (y1 - y0) * part];
  }
}
