// What is drawn on the maze for the player alone: the waiting turns, and where they start.
import { EAST, NORTH, SOUTH, WEST } from "../../canvas/maze.js";

/** @import { Grid } from "../../canvas/grid.js" */
/** @import { Surface } from "../../canvas/surface.js" */

/** @type {Record<number, number>} */
const QUARTER_TURNS = { [EAST]: 0, [SOUTH]: 1, [WEST]: 2, [NORTH]: 3 };
const ARROW = new Path2D("M1 0L0 -0.9V-0.35H-0.9V0.35H0V0.9Z");

/**
 * @param {Surface} surface
 * @param {Grid} grid
 * @param {import("./turns.js").WaitingTurn} turn
 */
export function drawTurn(surface, grid, { cell, direction }) {
  const { context } = surface;
  const size = Math.max(grid.size * 0.3, surface.em * 0.4);
  context.save();
  context.translate(...grid.centre(cell));
  context.rotate((QUARTER_TURNS[direction] * Math.PI) / 2);
  context.scale(size, size);
  context.fillStyle = surface.colour("accent");
  context.fill(ARROW);
  context.restore();
}

/**
 * A ring that closes in on the racer, and so leads the eye there.
 * @param {Surface} surface
 * @param {[number, number]} centre
 * @param {number} left of its time, from 1 down to 0
 */
export function drawBeacon(surface, centre, left) {
  const { context, em } = surface;
  context.strokeStyle = surface.colour("accent");
  context.lineWidth = em * 0.3 * Math.sqrt(left);
  context.beginPath();
  context.arc(...centre, em * (1 + 7 * left ** 2), 0, 2 * Math.PI);
  context.stroke();
}
