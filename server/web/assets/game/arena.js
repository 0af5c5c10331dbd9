// The frame that the live screen and the replay share.
import { el } from "../lib/dom.js";

/**
 * @param {Element} heading
 * @param {Element} clock
 * @param {Element} par
 * @param {Element} tools
 */
export function arenaBar(heading, clock, par, tools) {
  const middle = el("div", { class: "clock" }, clock, par);
  return el("header", { class: "arena-bar" }, heading, middle, tools);
}

/**
 * @param {Element[]} layers the maze, and what lies over or under it
 * @param {Element[]} foot
 */
export function arenaStage(layers, foot) {
  return el(
    "section",
    { class: "arena-stage panel", "aria-label": "The maze" },
    ...layers,
    el("div", { class: "stage-foot" }, ...foot),
  );
}
