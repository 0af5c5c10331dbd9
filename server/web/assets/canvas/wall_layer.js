// The maze itself, drawn once off the screen. Only what comes out of the fog is added later.
import { EAST, NORTH, SOUTH, UNSEEN, WEST } from "./maze.js";

export class WallLayer {
  #surface;
  #grid;
  #context;
  #revealsDrawn;
  /** @type {CanvasPattern | null} */
  #fog;

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./grid.js").Grid} grid
   */
  constructor(surface, grid) {
    this.#surface = surface;
    this.#grid = grid;
    this.#context = surface.newLayer();
    this.#fog = grid.maze.isFoggy ? fogPattern(surface) : null;
    this.#revealsDrawn = grid.maze.revealed.length;
    this.#drawCells([...grid.maze.walls.keys()].filter((cell) => grid.maze.walls[cell] !== UNSEEN));
  }

  paint() {
    const { context } = this.#surface;
    const { maze, left, top, width, height } = this.#grid;
    this.#drawCells(maze.revealed.slice(this.#revealsDrawn));
    this.#revealsDrawn = maze.revealed.length;
    if (this.#fog) {
      context.fillStyle = this.#fog;
      context.fillRect(left, top, width, height);
    }
    context.drawImage(this.#context.canvas, 0, 0);
  }

  /** @param {number[]} cells */
  #drawCells(cells) {
    if (cells.length === 0) return;
    const context = this.#context;
    const grid = this.#grid;
    const { maze, size, wall } = grid;
    const span = size + wall;

    context.globalCompositeOperation = "source-over";
    context.fillStyle = this.#surface.colour(grid.isFine ? "wall-fine" : "wall");
    for (const cell of cells) {
      const [x, y] = grid.corner(cell);
      const [column, row] = maze.pointOf(cell);
      const walls = maze.walls[cell];
      if (walls & NORTH) context.fillRect(x, y, span, wall);
      if (walls & WEST) context.fillRect(x, y, wall, span);
      // The neighbour draws these two, if there is one to be seen.
      if (walls & SOUTH && (maze.isFoggy || row === maze.height - 1))
        context.fillRect(x, y + size, span, wall);
      if (walls & EAST && (maze.isFoggy || column === maze.width - 1))
        context.fillRect(x + size, y, wall, span);
    }

    context.globalCompositeOperation = "destination-over";
    context.fillStyle = this.#surface.colour("floor");
    if (maze.isFoggy) for (const cell of cells) context.fillRect(...grid.corner(cell), span, span);
    else context.fillRect(grid.left, grid.top, grid.width, grid.height);
  }
}

/** @param {import("./surface.js").Surface} surface */
function fogPattern(surface) {
  const tile = surface.newLayer();
  const side = Math.round(surface.em * 0.6);
  tile.canvas.width = tile.canvas.height = side;
  tile.fillStyle = surface.colour("fog");
  tile.fillRect(0, 0, side, side);
  tile.fillStyle = surface.colour("fog-grain");
  tile.arc(side / 2, side / 2, side / 9, 0, 2 * Math.PI);
  tile.fill();
  return surface.context.createPattern(tile.canvas, "repeat");
}
