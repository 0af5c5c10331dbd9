// A room's or an event's maze, in words.

/** @import { MazeOptions } from "../lib/types.js" */

/**
 * "normal: 14×11 mixed, 10% loops"
 * @param {MazeOptions} [maze]
 */
export function mazeWords(maze = {}) {
  const shape = [
    maze.width && `${maze.width}×${maze.height} ${maze.algorithm ?? ""}`.trim(),
    maze.loops && `${maze.loops}% loops`,
    maze.ends && maze.ends !== "corners" && `${maze.ends} ends`,
  ];
  return [maze.preset, shape.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}
