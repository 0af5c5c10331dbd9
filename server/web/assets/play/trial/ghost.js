// An earlier run on this maze, which runs again beside the player. See docs/reference/replays.md.
import { prefersReducedMotion } from "../../canvas/frames.js";
import { strideMs } from "../../canvas/glider.js";
import { EAST, NORTH, SOUTH, UNSEEN, WEST } from "../../canvas/maze.js";
import { countUpTo } from "../../game/recording.js";

/** By the code of a journal's entry. The other codes move nobody. */
const STEPS = [NORTH, SOUTH, EAST, WEST];

/** @param {Uint8Array} inputs a compressed journal */
async function entriesOf(inputs) {
  const packed = new Blob([Uint8Array.from(inputs)]).stream();
  const journal = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
  const entries = [];
  let [entry, weight] = [0, 1];
  for (const byte of new Uint8Array(await journal.arrayBuffer())) {
    entry += (byte & 127) * weight;
    weight *= 128;
    if (byte & 128) continue;
    entries.push({ code: entry % 8, value: Math.floor(entry / 8) });
    [entry, weight] = [0, 1];
  }
  return entries;
}

/**
 * @param {import("../../game/wire.js").Ghost} ghost
 * @param {import("../../canvas/maze.js").Maze} maze
 * @param {number} stepMs
 */
export async function trackOf({ inputs, is_record }, maze, stepMs) {
  const [cells, stamps] = [[maze.start ?? 0], [0]];
  for (const { code, value } of await entriesOf(inputs)) {
    if (code >= STEPS.length) continue;
    cells.push(maze.beyond(cells[cells.length - 1], STEPS[code]));
    stamps.push(stamps[stamps.length - 1] + stepMs + value);
  }
  return { cells, stamps, stepMs, isRecord: Boolean(is_record) };
}

/**
 * A ghost is a hollow ring, so that nobody takes it for a racer.
 * @param {import("../../canvas/surface.js").Surface} surface
 * @param {import("../../canvas/grid.js").Grid} grid
 * @param {Awaited<ReturnType<typeof trackOf>>} track
 * @param {number} ms on the race clock
 */
export function drawGhost(surface, grid, { cells, stamps, stepMs, isRecord }, ms) {
  // Like a racer's token, it sets off for a cell at that step's stamp.
  const step = Math.max(countUpTo(stamps, ms) - 1, 0);
  if (grid.maze.walls[cells[step]] === UNSEEN) return;
  const part = prefersReducedMotion() ? 1 : Math.min((ms - stamps[step]) / strideMs(stepMs), 1);
  const [x, y] = grid.between(cells[Math.max(step - 1, 0)], cells[step], part);
  const radius = Math.max(grid.size * 0.34, surface.em * 0.5);
  const { context } = surface;
  context.save();
  // A ghost that is home must not hide the exit.
  if (step === cells.length - 1) context.globalAlpha = 0.3;
  surface.fillCircle([x, y], radius, "floor");
  context.fillStyle = context.strokeStyle = surface.colour(isRecord ? "treasure" : "path");
  context.lineWidth = radius * 0.18;
  context.setLineDash([radius * 0.5, radius * 0.285]);
  context.stroke();
  context.font = surface.font(radius * 1.2, 800);
  context.fillText(isRecord ? "R" : "B", x, y + radius * 0.42);
  context.restore();
}
