// What the live page and the replay both say of a game.
import { chip } from "../canvas/badges.js";
import { el, nameOf } from "../lib/dom.js";
import { count, duration } from "../lib/format.js";
import { presetWords } from "../lib/levels.js";

const NAMES_SHOWN = 2;

/**
 * "14×11 · 80 ms a step · fog 3"
 * @param {{width?: number, height?: number, preset?: string} | null | undefined} maze
 * @param {{step_ms: number, fog?: number}} rules
 */
export function courseWords(maze, { step_ms, fog }) {
  const size = maze?.width ? `${maze.width}×${maze.height}` : presetWords(maze?.preset);
  return [size, `${step_ms} ms a step`, fog && `fog ${fog}`].filter(Boolean).join(" · ");
}

/**
 * A clock that runs shows tenths, as more would only flicker.
 * @param {number} ms
 */
export function tenths(ms) {
  return duration(ms).slice(0, -2);
}

/**
 * "the server was away for 2.5 s"
 * @param {number} ms
 */
export function outageWords(ms) {
  return `the server was away for ${(Math.ceil(ms / 100) / 10).toFixed(1)} s`;
}

/**
 * What marks a game that is over.
 * @param {number} ms
 */
export function outageNote(ms) {
  return `During this game ${outageWords(ms)}, which was charged to nobody.`;
}

/**
 * A racer's wins in a match: 2/3
 * @param {number} wins
 * @param {number} firstTo
 */
export function tally(wins, firstTo) {
  const label = `${wins} of ${count(firstTo, "win")}`;
  const attributes = { "data-wins": wins, role: "img", "aria-label": label, title: label };
  return el("span.tally", attributes, `${wins}/${firstTo}`);
}

/**
 * "Ann and Bob", or "5 racers"
 * @param {import("./wire.js").Badge[]} badges
 */
export function together(badges) {
  if (badges.length > NAMES_SHOWN) return [count(badges.length, "racer")];
  return badges.flatMap((badge, i) => [
    i > 0 && el("span", " and "),
    chip(badge),
    nameOf(badge.name),
  ]);
}
