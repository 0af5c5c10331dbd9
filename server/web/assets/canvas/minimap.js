// What a close view leaves out: a small map of where everyone is, and a pointer to the goal.
import { colourOf } from "./badges.js";
import { drawSign } from "./icons.js";

/** @import { Grid } from "./grid.js" */
/** @import { Surface } from "./surface.js" */
/** @import { Token } from "./tokens.js" */

/**
 * @param {Surface} surface
 * @param {Grid} grid
 * @param {Token[]} tokens
 * @param {Token | undefined} followed
 * @param {import("./icons.js").Sign} goal
 */
export function drawMinimap(surface, grid, tokens, followed, goal) {
  const { canvas, context, ratio } = surface;
  const side = Math.min(canvas.width / 5, canvas.height / 5, 120 * ratio);
  const scale = side / Math.max(grid.width, grid.height);
  const [width, height, edge] = [grid.width * scale, grid.height * scale, 8 * ratio];
  // It lies at the bottom left, and gives way to a racer who comes there.
  const [racerX, racerY] = followed ? grid.place(followed.pose) : [Infinity, 0];
  const near = 4 * grid.size;
  const isInTheWay = racerX < width + near && racerY > canvas.height - height - near;
  const [left, top] = [edge, isInTheWay ? edge : canvas.height - height - edge];
  /** @type {(point: [number, number]) => [number, number]} */
  const shrunk = ([x, y]) => [left + (x - grid.left) * scale, top + (y - grid.top) * scale];

  context.lineWidth = ratio;
  context.fillStyle = surface.colour("page");
  context.strokeStyle = surface.colour("muted");
  context.beginPath();
  context.roundRect(left - edge / 2, top - edge / 2, width + edge, height + edge, edge / 2);
  context.fill();
  context.stroke();
  const [x0, y0] = shrunk([Math.max(0, grid.left), Math.max(0, grid.top)]);
  const [x1, y1] = shrunk([canvas.width, canvas.height]);
  context.strokeRect(x0, y0, Math.min(x1, left + width) - x0, Math.min(y1, top + height) - y0);
  drawSign(surface, goal, shrunk(grid.centre(grid.maze.exit)), 11 * ratio);
  for (const { pose, badge } of tokens)
    surface.fillCircle(shrunk(grid.place(pose)), 2 * ratio, colourOf(badge));
  if (!followed) return;
  surface.fillCircle(shrunk([racerX, racerY]), 4.5 * ratio, "text");
  surface.fillCircle(shrunk([racerX, racerY]), 3 * ratio, colourOf(followed.badge));
}

/**
 * Draws an arrow at the canvas's edge, while the goal is out of sight.
 * @param {Surface} surface
 * @param {Grid} grid
 * @param {import("./icons.js").Sign} goal
 */
export function drawPointer(surface, grid, goal) {
  const [x, y] = grid.centre(grid.maze.exit);
  if (grid.isInSight([x, y])) return;
  const radius = 13 * surface.ratio;
  const [midX, midY] = [surface.canvas.width / 2, surface.canvas.height / 2];
  const [dx, dy] = [x - midX, y - midY];
  const part = Math.min((midX - 2 * radius) / Math.abs(dx), (midY - 2 * radius) / Math.abs(dy));
  /** @type {[number, number]} */
  const at = [midX + dx * part, midY + dy * part];
  surface.fillCircle(at, radius * 1.15, "floor");
  surface.fillCircle(at, radius, goal.colour);
  drawSign(surface, { icon: "arrow", colour: "floor", angle: Math.atan2(dy, dx) }, at, radius * 2);
}
