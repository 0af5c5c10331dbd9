// The canvas that shows a maze, with all that is on it.
import { el } from "../lib/dom.js";
import { prefersReducedMotion } from "./frames.js";
import { Grid } from "./grid.js";
import { drawSign } from "./icons.js";
import { Surface } from "./surface.js";
import { TokenPainter } from "./tokens.js";
import { TrailLayer } from "./trail_layer.js";
import { WallLayer } from "./wall_layer.js";

/** Below this many pixels a cell, crosses would hide the trail that they mark. */
const CROSSES_FROM = 12;
/** On a phone the canvas takes the maze's shape, but leaves room for the racers. */
const FLATTEST = 2;

/**
 * @typedef {import("./icons.js").Sign & {hint: string}} Goal the hint is for a screen reader
 * @typedef {(surface: Surface, grid: Grid) => void} Overlay draws a mode's own things
 */

/**
 * @typedef {object} Picture
 * @property {import("./maze.js").Maze} maze
 * @property {import("./trail_layer.js").Stroke[]} strokes
 * @property {number} strokeOpacity
 * @property {import("./tokens.js").Token[]} tokens
 * @property {number[]} [crosses] cells to mark as dead ends
 * @property {Goal} goal
 * @property {Overlay} [overlay]
 */

export class MazeView {
  #surface;
  /** @type {{grid: Grid, walls: WallLayer, trails: TrailLayer, tokens: TokenPainter} | null} */
  #layers = null;

  /**
   * @param {() => void} askForFrame
   * @param {AbortSignal} signal
   */
  constructor(askForFrame, signal) {
    this.#surface = new Surface(askForFrame, signal);
    this.#surface.canvas.setAttribute("role", "img");
    this.element = el("div.maze-view", this.#surface.canvas);
  }

  /**
   * @param {Picture} picture
   * @param {number} elapsedMs since the last frame
   * @returns {boolean} whether it needs another
   */
  draw({ maze, strokes, strokeOpacity, tokens, crosses = [], goal, overlay }, elapsedMs) {
    const surface = this.#surface;
    this.element.style.setProperty("--shape", String(Math.min(maze.width / maze.height, FLATTEST)));
    if (!surface.isVisible) return false;
    if (surface.refresh() || this.#layers?.grid.maze !== maze) {
      const grid = new Grid(maze, surface);
      this.#layers = {
        grid,
        walls: new WallLayer(surface, grid),
        trails: new TrailLayer(surface, grid),
        tokens: new TokenPainter(surface, grid),
      };
      surface.canvas.setAttribute("aria-label", describe(maze, goal));
    }
    const { canvas, context } = surface;
    const layers = this.#layers;
    const { grid } = layers;

    context.clearRect(0, 0, canvas.width, canvas.height);
    layers.walls.paint();
    context.globalAlpha = grid.isFine ? 1 : strokeOpacity;
    layers.trails.paint(strokes);
    context.globalAlpha = 1;

    const signSize = Math.max(grid.size - grid.wall, surface.em * 1.3);
    const start = maze.start === undefined ? null : grid.centre(maze.start);
    if (start) drawSign(surface, { icon: "start", colour: "muted" }, start, signSize * 0.8);
    drawSign(surface, goal, grid.centre(maze.exit), signSize);
    if (grid.size >= CROSSES_FROM * surface.ratio) {
      for (const cell of crosses)
        drawSign(surface, { icon: "cross", colour: "wrong" }, grid.centre(cell), grid.size * 0.9);
    }
    overlay?.(surface, grid);
    return layers.tokens.paint(tokens, prefersReducedMotion() ? Infinity : elapsedMs);
  }
}

/**
 * @param {import("./maze.js").Maze} maze
 * @param {Goal} goal
 */
function describe(maze, { icon, hint }) {
  const start = maze.start === undefined ? "not shown" : `at ${maze.placeInWords(maze.start)}`;
  return (
    `A maze of ${maze.width} by ${maze.height} cells${maze.isFoggy ? ", partly in fog" : ""}. ` +
    `The start is ${start}, and the ${icon} ` +
    `at ${maze.placeInWords(maze.exit)}. ${hint}`
  );
}
