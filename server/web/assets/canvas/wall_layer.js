// The maze itself, drawn once off the screen. Only what comes out of the fog is added later.
import { EAST, NORTH, SOUTH, UNSEEN, WEST } from "./maze.js";

export class WallLayer {
  #tile;
  #revealsDrawn;

  /** @param {import("./tile.js").Tile} tile */
  constructor(tile) {
    const { walls, revealed } = tile.grid.maze;
    this.#tile = tile;
    this.#revealsDrawn = revealed.length;
    this.#drawCells(tile.cells.filter((cell) => walls[cell] !== UNSEEN));
  }

  paint() {
    const { revealed } = this.#tile.grid.maze;
    this.#drawCells(revealed.slice(this.#revealsDrawn).filter((cell) => this.#tile.has(cell)));
    this.#revealsDrawn = revealed.length;
    this.#tile.show();
  }

  /** @param {number[]} cells */
  #drawCells(cells) {
    if (cells.length === 0) return;
    const context = this.#tile.pen();
    const { grid, surface } = this.#tile;
    const { maze, size, wall } = grid;
    const span = size + wall;

    context.globalCompositeOperation = "source-over";
    context.fillStyle = surface.colour(grid.isFine ? "wall-fine" : "wall");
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
    context.fillStyle = surface.colour("floor");
    if (maze.isFoggy) for (const cell of cells) context.fillRect(...grid.corner(cell), span, span);
    else context.fillRect(grid.left, grid.top, grid.width, grid.height);
  }
}

/** @param {import("./surface.js").Surface} surface */
export function fogPattern(surface) {
  const side = Math.round(surface.em * 0.6);
  const tile = surface.newLayer(side, side);
  tile.fillStyle = surface.colour("fog");
  tile.fillRect(0, 0, side, side);
  tile.fillStyle = surface.colour("fog-grain");
  tile.arc(side / 2, side / 2, side / 9, 0, 2 * Math.PI);
  tile.fill();
  return surface.context.createPattern(tile.canvas, "repeat");
}
