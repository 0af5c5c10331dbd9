// A game's maze and rules, in words.
import { span } from "../lib/format.js";
import { LEVEL_PRESETS, presetWords } from "../lib/levels.js";

/** @import { MazeOptions } from "../lib/types.js" */

/**
 * "normal: 14×11 mixed, 10% loops"
 * @param {MazeOptions} [maze]
 */
export function mazeWords(maze = {}) {
  if (LEVEL_PRESETS.includes(maze.preset ?? "")) return presetWords(maze.preset);
  const shape = [
    maze.width && `${maze.width}×${maze.height} ${maze.algorithm ?? ""}`.trim(),
    maze.loops && `${maze.loops}% loops`,
    maze.ends && maze.ends !== "corners" && `${maze.ends} ends`,
  ];
  return [maze.preset, shape.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

/**
 * "80 ms a step, no fog, 400 ms lag allowance, 10m limit"
 * @param {{step_ms: number, fog?: number, lag_allowance_ms: number}} rules
 * @param {number} [limitSeconds]
 */
export function rulesWords({ step_ms, fog, lag_allowance_ms }, limitSeconds) {
  const words = [
    `${step_ms} ms a step`,
    fog ? `fog ${fog}` : "no fog",
    `${lag_allowance_ms} ms lag allowance`,
    limitSeconds && `${span(limitSeconds)} limit`,
  ];
  return words.filter(Boolean).join(", ");
}
