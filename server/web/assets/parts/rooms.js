// The public rooms, as cards.
import { el, nameOf } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { modeOf } from "../modes/table.js";
import { tag } from "./layout.js";
import { mazeWords } from "./maze_words.js";

/** @import { RoomSummary } from "../lib/types.js" */

/** @type {Record<string, string>} */
const PHASE_WORDS = { lobby: "waiting", preparing: "starting", countdown: "starting" };

/**
 * @param {RoomSummary} room
 * @param {boolean} canPlay
 * @param {string} watchHref
 */
function waysIn({ code, locked, rated, settings }, canPlay, watchHref) {
  if (settings.daily) return el("span.muted", "Played alone");
  const hasSeats = canPlay && !rated && settings.mode !== "solo";
  const join = { href: `#/join/${code}`, "aria-label": `Join room ${code}` };
  return el(
    "span.ways-in",
    locked
      ? el("span.muted", "Locked")
      : el("a.button", { href: watchHref, "aria-label": `Watch room ${code}` }, "Watch"),
    hasSeats && el("a.button.primary", join, "Join"),
  );
}

/**
 * @param {RoomSummary} room
 * @param {HTMLElement} ways
 */
function roomCard(room, ways) {
  const { code, phase, settings } = room;
  const game = [
    room.rated ? "Rated race" : modeOf(settings.mode ?? "race").title,
    settings.daily ? "the daily maze" : mazeWords(settings.maze),
    settings.fog && `fog ${settings.fog}`,
  ];
  const crowd = [count(room.racers, "player"), room.spectators && `${room.spectators} watching`];
  return el(
    "li.card.room-card",
    { "data-key": code },
    el("h3", code),
    tag(PHASE_WORDS[phase] ?? phase, phase === "racing" ? "now" : ""),
    el("p.room-game", game.filter(Boolean).join(" · ")),
    el(
      "p.muted",
      crowd.filter(Boolean).join(", "),
      room.host_name && el("small", "Host: ", nameOf(room.host_name), room.host_bot && " (bot)"),
    ),
    ways,
  );
}

/**
 * @param {RoomSummary[]} rooms
 * @param {boolean} [canPlay]
 * @param {(code: string) => string} [watchHref]
 */
export function roomCards(rooms, canPlay = false, watchHref = (code) => `#/room/${code}`) {
  const cards = rooms.map((room) => roomCard(room, waysIn(room, canPlay, watchHref(room.code))));
  return el("ul.cards", cards);
}
