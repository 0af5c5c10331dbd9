// The frame that the live screen and the replay share.
import { el } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {Record<"heading" | "clock" | "par" | "tools", Element>} parts */
export function arenaBar({ heading, clock, par, tools }) {
  return el("header.arena-bar", heading, el("div.clock", clock, par), tools);
}

/**
 * @param {Element[]} layers the maze, and what lies over or under it
 * @param {Element[]} foot
 */
export function arenaStage(layers, foot) {
  const label = { "aria-label": "The maze" };
  return el("section.arena-stage.panel", label, layers, el("div.stage-foot", foot));
}

/**
 * @param {string} className
 * @param {Child} title
 * @param {Element} content
 */
export function sidePanel(className, title, content) {
  return el(`section.${className}.panel`, el("h2.panel-title", title), content);
}
