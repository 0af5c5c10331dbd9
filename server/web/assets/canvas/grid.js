// Where a maze's cells lie on a canvas, in device pixels.

/** Below this many CSS pixels a cell, the walls are only a texture, and must not drown the rest. */
const FINE_CELL = 7;

/** A close view has cells of about this many CSS pixels, and more on a large screen. */
const CLOSE_CELL = 22;
const CLOSE_CELLS_ACROSS = 26;
/** A close view goes this many CSS pixels past the top, to clear the buttons that lie there. */
const HEADROOM = 52;

/** @import { Maze } from "./maze.js" */
/** @import { Surface } from "./surface.js" */

/**
 * The size of a cell with the whole maze on show, and in a close view.
 * @param {Maze} maze
 * @param {Surface} surface
 * @param {number} [closeCell] for a map whose cells need more room
 */
export function cellSizes(maze, { canvas: { width, height }, em, ratio }, closeCell = CLOSE_CELL) {
  const fit = Math.min((width - 1.4 * em) / maze.width, (height - 1.4 * em) / maze.height, em * 9);
  const close = Math.max(closeCell * ratio, Math.min(width, height) / CLOSE_CELLS_ACROSS);
  return { whole: Math.max(0.1, fit), close };
}

export class Grid {
  #margin;
  #headroom;

  /**
   * @param {Maze} maze
   * @param {Surface} surface
   * @param {number} fit the most that a cell may measure
   */
  constructor(maze, { canvas, em, ratio }, fit) {
    this.maze = maze;
    this.canvas = canvas;
    this.fit = fit;
    this.#margin = em * 0.7;
    this.#headroom = HEADROOM * ratio;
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
   * Brings a point as near to the canvas's middle as the maze's edges allow.
   * @param {number} column
   * @param {number} row
   */
  lookAt(column, row) {
    /** @type {(at: number, length: number, view: number, before: number) => number} */
    const offset = (at, length, view, before) => {
      const least = view - length - this.#margin;
      if (least > before) return Math.round((least + before) / 2);
      return Math.round(Math.min(Math.max(view / 2 - at * this.size, least), before));
    };
    this.left = offset(column, this.width, this.canvas.width, this.#margin);
    this.top = offset(row, this.height, this.canvas.height, this.#headroom);
  }

  /**
   * @param {[number, number]} point
   * @returns {number | undefined} undefined outside the maze
   */
  cellAt([x, y]) {
    const { width, height } = this.maze;
    const [column, row] = [x - this.left, y - this.top].map((at) => Math.floor(at / this.size));
    const isInside = column >= 0 && column < width && row >= 0 && row < height;
    return isInside ? row * width + column : undefined;
  }

  /** @param {[number, number]} point */
  isInSight([x, y]) {
    return x >= 0 && y >= 0 && x <= this.canvas.width && y <= this.canvas.height;
  }

  /** @param {import("./glider.js").Pose} pose */
  place({ behind, next, part }) {
    return this.between(behind[behind.length - 1], next, part);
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
