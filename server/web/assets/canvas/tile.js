// One square of a maze's picture, on a canvas of its own.

export const SIDE = 384;

export class Tile {
  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./grid.js").Grid} grid
   * @param {number} x in pixels from the maze's corner
   * @param {number} y
   */
  constructor(surface, grid, x, y) {
    this.surface = surface;
    this.grid = grid;
    this.x = x;
    this.y = y;
    this.context = surface.newLayer(SIDE, SIDE);
    // Thick lines reach in from the cells around.
    const [near, far] = [-2, Math.ceil(SIDE / grid.size) + 2];
    const [column, row] = [Math.floor(x / grid.size), Math.floor(y / grid.size)];
    this.columns = [Math.max(0, column + near), Math.min(grid.maze.width, column + far)];
    this.rows = [Math.max(0, row + near), Math.min(grid.maze.height, row + far)];
  }

  get cells() {
    const cells = [];
    for (let row = this.rows[0]; row < this.rows[1]; row++)
      for (let column = this.columns[0]; column < this.columns[1]; column++)
        cells.push(row * this.grid.maze.width + column);
    return cells;
  }

  /** @param {number} cell */
  has(cell) {
    const { columns, rows, grid } = this;
    const [column, row] = [cell % grid.maze.width, cell / grid.maze.width];
    return column >= columns[0] && column < columns[1] && row >= rows[0] && row < rows[1];
  }

  /** @returns {CanvasRenderingContext2D} which takes the grid's points as they lie at present */
  pen() {
    this.context.setTransform(1, 0, 0, 1, -this.x - this.grid.left, -this.y - this.grid.top);
    return this.context;
  }

  show() {
    const { left, top } = this.grid;
    this.surface.context.drawImage(this.context.canvas, left + this.x, top + this.y);
  }
}
