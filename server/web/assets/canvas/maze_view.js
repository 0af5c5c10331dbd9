// The canvas that shows a maze, with all that is on it.
import { el } from "../lib/dom.js";
import { Camera } from "./camera.js";
import { prefersReducedMotion } from "./frames.js";
import { cellSizes, Grid } from "./grid.js";
import { drawSign } from "./icons.js";
import { drawMinimap, drawPointer } from "./minimap.js";
import { Surface } from "./surface.js";
import { Tiles } from "./tiles.js";
import { TokenPainter } from "./tokens.js";
import { Zoom } from "./zoom.js";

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
 * @property {import("./tokens.js").Token[]} tokens the leader first
 * @property {number} [follow] the racer whom a close view follows, unless the visitor may choose
 * @property {number} [focus] a cell that a close view follows in place of that racer
 * @property {number} [closeCell] the CSS pixels of a cell in a close view
 * @property {number[]} [crosses] cells to mark as dead ends
 * @property {Goal} goal
 * @property {Overlay} [overlay]
 */

export class MazeView {
  #surface;
  #zoom;
  /** @type {{grid: Grid, camera: Camera, tiles: Tiles, tokens: TokenPainter} | null} */
  #layers = null;

  /**
   * @param {() => void} askForFrame
   * @param {AbortSignal} signal
   * @param {import("./zoom.js").Purpose} [purpose] decides how small cells may be at first
   */
  constructor(askForFrame, signal, purpose = "whole") {
    this.#surface = new Surface(askForFrame, signal);
    this.#surface.canvas.setAttribute("role", "img");
    this.#zoom = new Zoom(purpose, askForFrame, signal);
    this.element = el("div.maze-view", this.#surface.canvas, this.#zoom.element);
  }

  /** @param {MouseEvent} event on the canvas */
  cellAt({ offsetX, offsetY }) {
    const { ratio } = this.#surface;
    return this.#layers?.grid.cellAt([offsetX * ratio, offsetY * ratio]);
  }

  /**
   * @param {Picture} picture
   * @param {number} elapsedMs since the last frame
   * @returns {boolean} whether it needs another
   */
  draw(picture, elapsedMs) {
    const { maze, strokes, strokeOpacity, tokens, follow, focus, goal, overlay } = picture;
    const surface = this.#surface;
    this.element.style.setProperty("--shape", String(Math.min(maze.width / maze.height, FLATTEST)));
    if (!surface.isVisible) return false;
    const isCleared = surface.refresh();
    const { whole, close } = cellSizes(maze, surface, picture.closeCell);
    // With nobody to follow, a close view could not be moved.
    const closeCell = tokens.length > 0 ? close / surface.ratio : 0;
    const isClose = this.#zoom.decide(whole / surface.ratio, closeCell);
    const fit = isClose ? close : whole;
    if (this.#layers?.grid.maze !== maze) this.#zoom.forgetRacers();
    if (isCleared || this.#layers?.grid.maze !== maze || this.#layers.grid.fit !== fit) {
      const grid = new Grid(maze, surface, fit);
      this.#layers = {
        grid,
        camera: new Camera(),
        tiles: new Tiles(surface, grid),
        tokens: new TokenPainter(surface, grid),
      };
      surface.canvas.setAttribute("aria-label", describe(maze, goal));
      this.element.dataset.zoom = isClose ? "close" : "whole";
    }
    const { canvas, context } = surface;
    const layers = this.#layers;
    const { grid, camera } = layers;
    const easedMs = prefersReducedMotion() ? Infinity : elapsedMs;
    const followed = this.#zoom.followed(tokens, follow, elapsedMs);
    const aim = focus === undefined ? followed && grid.place(followed.pose) : grid.centre(focus);
    const isPanning = isClose && aim && camera.follow(grid, aim, easedMs);

    context.clearRect(0, 0, canvas.width, canvas.height);
    layers.tiles.paint(strokes, grid.isFine ? 1 : strokeOpacity);

    const signSize = Math.max(grid.size - grid.wall, surface.em * 1.3);
    const start = maze.start === undefined ? null : grid.centre(maze.start);
    if (start) drawSign(surface, { icon: "start", colour: "muted" }, start, signSize * 0.8);
    drawSign(surface, goal, grid.centre(maze.exit), signSize);
    if (grid.size >= CROSSES_FROM * surface.ratio) {
      for (const cell of picture.crosses ?? [])
        drawSign(surface, { icon: "cross", colour: "wrong" }, grid.centre(cell), grid.size * 0.9);
    }
    overlay?.(surface, grid);
    const inSight = tokens.filter(({ pose }) => grid.isInSight(grid.place(pose)));
    const isSettling = layers.tokens.paint(inSight, easedMs);
    if (isClose) {
      drawMinimap(surface, grid, tokens, followed, goal);
      drawPointer(surface, grid, goal);
    }
    return isPanning || isSettling;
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
