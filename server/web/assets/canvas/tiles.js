// The walls and the trails, kept off the screen in squares. Only squares near the view exist, so
// the cost of a frame does not grow with the maze.
import { SIDE, Tile } from "./tile.js";
import { TrailLayer } from "./trail_layer.js";
import { fogPattern, WallLayer } from "./wall_layer.js";

export class Tiles {
  #surface;
  #grid;
  #fog;
  /** The least recently shown come first. @type {Map<string, [WallLayer, TrailLayer]>} */
  #kept = new Map();

  /**
   * @param {import("./surface.js").Surface} surface
   * @param {import("./grid.js").Grid} grid
   */
  constructor(surface, grid) {
    this.#surface = surface;
    this.#grid = grid;
    this.#fog = grid.maze.isFoggy ? fogPattern(surface) : null;
  }

  /**
   * @param {import("./trail_layer.js").Stroke[]} strokes
   * @param {number} opacity theirs
   */
  paint(strokes, opacity) {
    const { context, canvas } = this.#surface;
    const { left, top, width, height } = this.#grid;
    if (this.#fog) {
      this.#fog.setTransform({ e: left, f: top });
      context.fillStyle = this.#fog;
      context.fillRect(left, top, width, height);
    }
    let shown = 0;
    for (const y of startsInSight(top, height, canvas.height)) {
      for (const x of startsInSight(left, width, canvas.width)) {
        const [walls, trails] = this.#layersAt(x, y);
        walls.paint();
        context.globalAlpha = opacity;
        trails.paint(strokes);
        context.globalAlpha = 1;
        shown++;
      }
    }
    for (const key of this.#kept.keys()) if (this.#kept.size > 2 * shown) this.#kept.delete(key);
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  #layersAt(x, y) {
    const key = `${x} ${y}`;
    const tile = () => new Tile(this.#surface, this.#grid, x, y);
    const layers = this.#kept.get(key) ?? [new WallLayer(tile()), new TrailLayer(tile())];
    this.#kept.delete(key);
    this.#kept.set(key, layers);
    return layers;
  }
}

/**
 * @param {number} offset of the maze on the canvas
 * @param {number} length of the maze
 * @param {number} view the canvas's length
 */
function* startsInSight(offset, length, view) {
  const first = Math.max(0, Math.floor(-offset / SIDE)) * SIDE;
  for (let start = first; start < Math.min(length, view - offset); start += SIDE) yield start;
}
