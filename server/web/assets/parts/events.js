// Events at a glance: their state in words, and a list of them.
import { el, nameOf } from "../lib/dom.js";
import { capitalised, count } from "../lib/format.js";
import { serverNow } from "../lib/server.js";
import { countdown } from "./countdown.js";
import { empty, tag } from "./layout.js";
import { emblem } from "./maze_art.js";
import { when } from "./table.js";

/** @import { EventSummary } from "../lib/types.js" */

/** @param {EventSummary} event */
export function kindAndSize({ format, entrants }) {
  return `${capitalised(format.replaceAll("-", " "))} · ${count(entrants, "entrant")}`;
}

/** @param {EventSummary} event */
export function stateTag({ state }) {
  return tag(state, state === "open" ? "good" : "");
}

/**
 * What comes next, and when.
 * @param {EventSummary} event
 */
export function timing({ state, opens, closes, due }) {
  if (state === "closed") return closes ? [when(closes)] : [];
  if (state === "closing") return ["The last games are being played"];
  if (state === "upcoming") return ["Opens in ", countdown(opens)];
  if (due && due > serverNow()) return ["Next heat in ", countdown(due)];
  return closes && !due ? ["Closes in ", countdown(closes)] : ["Under way"];
}

/** @param {EventSummary} event */
function eventCard(event) {
  const { id, leader } = event;
  return el(
    "li.card.event-card",
    { "data-key": id },
    emblem(id),
    el(
      "div",
      el("h3", el("a.name", { href: `#/event/${id}` }, nameOf(event.name))),
      el("p", kindAndSize(event)),
      el("p.muted", stateTag(event), " ", timing(event)),
      leader && el("p", event.state === "closed" ? "Won by " : "Led by ", el("b", nameOf(leader))),
    ),
  );
}

/** @param {EventSummary[]} events */
export function eventCards(events) {
  return el("ul.cards", events.map(eventCard));
}

export function noEvents() {
  return empty(
    "No events yet",
    "The host can set up a time attack, heats or a knockout with ",
    el("code", "mazerace event create"),
    ".",
  );
}
