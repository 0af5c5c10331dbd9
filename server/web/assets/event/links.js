// Where an event's page leads.
import { withQuery } from "../lib/api.js";
import { el, nameOf } from "../lib/dom.js";
import { tag } from "../parts/layout.js";

/** @import { EventPage } from "../lib/types.js" */

/**
 * Links to the entrant's runs in this event.
 * @param {EventPage} event
 * @param {string} name
 */
export function entrantLink({ summary, hidden }, name) {
  if (hidden) return el("b", nameOf(name));
  const href = withQuery(`#/event/${summary.id}`, { name });
  return el("a.name", { href, "data-focus": "runs" }, nameOf(name));
}

/** @param {EventPage} event */
export function takesSpectators({ plan }) {
  return plan.spectator_delay_s !== undefined;
}

/**
 * Marks a heat or a match that is being played. It is a link if the event takes spectators.
 * @param {EventPage} event
 * @param {number} stage
 * @param {string} title
 */
export function liveMark(event, stage, title) {
  if (!takesSpectators(event)) return tag("live", "now");
  const href = `#/event/${event.summary.id}/watch?stage=${stage}`;
  return el("a.tag.now", { href, "aria-label": `Watch live: ${title}` }, "watch live");
}
