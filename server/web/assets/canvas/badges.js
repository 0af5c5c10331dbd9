// How a racer is known: by letter, colour and name.
import { el, nameOf } from "../lib/dom.js";
import { tag } from "../parts/layout.js";

const COLOURS = 12;

/** @typedef {import("../game/wire.js").Badge} Badge */

/**
 * Names a custom property of race.css, and the class that paints with it.
 * @param {Badge} badge
 */
export function colourOf(badge) {
  return `racer-${badge.colour % COLOURS}`;
}

/** @param {Badge} badge */
export function chip(badge) {
  return el(`span.chip.${colourOf(badge)}`, badge.letter);
}

/** @param {Badge} badge */
export function nameplate(badge) {
  const label = badge.bot ? tag(badge.ghost ? "ghost" : "bot") : badge.over_ssh && tag("ssh");
  return el("span.nameplate", chip(badge), nameOf(badge.name), label);
}
