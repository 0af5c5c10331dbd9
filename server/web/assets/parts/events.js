// Events at a glance: their state in words, and a list of them.
import { withQuery } from "../lib/api.js";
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

/** @param {string} name */
export function seasonLink(name) {
  return el("a", { href: withQuery("#/season", { name }) }, nameOf(name));
}

/** @param {Pick<EventSummary, "state">} event */
export function stateTag({ state }) {
  return tag(state, state === "open" ? "good" : "");
}

/**
 * What comes next, and when.
 * @param {EventSummary} event
 */
export function timing({ state, opens, closes, due, format }) {
  if (state === "closed") return closes ? [when(closes)] : [];
  if (state === "closing") return ["The last games are being played"];
  if (state === "upcoming") return ["Opens in ", countdown(opens)];
  if (due && due > serverNow())
    return [format === "heats" ? "Next heat in " : "Play within ", countdown(due)];
  return closes && !due ? ["Closes in ", countdown(closes)] : ["Under way"];
}

/**
 * Names all who share first place, or says that a closed event has no winner.
 * @param {EventSummary} event
 */
export function firstPlace({ state, leaders, leaders_total = 0 }) {
  if (!leaders) return state === "closed" ? ["It closed without a winner"] : [];
  const others = leaders_total - leaders.length;
  const names = leaders.map(({ name }) => el("b", nameOf(name)));
  if (others > 0) names.push(el("span", count(others, "other")));
  return [
    state === "closed" ? "Won by " : "Led by ",
    ...names.flatMap((name, at) => [at > 0 && (at + 1 < names.length ? ", " : " and "), name]),
    leaders_total > 1 && ", in a tie",
  ];
}

/**
 * @param {EventSummary} event
 * @param {string} href
 */
function eventCard(event, href) {
  const { id, leaders, state } = event;
  return el(
    "li.card.event-card",
    { "data-key": id },
    emblem(id),
    el(
      "div",
      el("h3", el("a.name", { href }, nameOf(event.name))),
      el("p", kindAndSize(event), event.season && [" · ", nameOf(event.season)]),
      el("p.muted", stateTag(event), " ", timing(event)),
      (leaders || state === "closed") && el("p", firstPlace(event)),
    ),
  );
}

/**
 * @param {EventSummary[]} events
 * @param {(id: string) => string} [hrefOf] where a card leads, if not to the event's page
 */
export function eventCards(events, hrefOf = (id) => `#/event/${id}`) {
  return el(
    "ul.cards",
    events.map((event) => eventCard(event, hrefOf(event.id))),
  );
}

export function noEvents() {
  return empty(
    "No events yet",
    "The host can set up a time attack, heats or a tournament with ",
    el("code", "mazerace event create"),
    ".",
  );
}
