// The public rooms, as cards.
import { el, nameOf } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { modeOf } from "../modes/table.js";
import { tag } from "./layout.js";
import { mazeWords } from "./maze_words.js";

/** @import { RoomSummary } from "../lib/types.js" */

/** @type {Record<string, string>} */
const PHASE_WORDS = { lobby: "waiting", preparing: "starting", countdown: "starting" };

/** @param {RoomSummary} room */
function wayIn({ code, locked, settings }) {
  if (locked) return el("span.muted", "Locked");
  if (settings.daily) return el("span.muted", "Played alone");
  return el("a.button", { href: `#/room/${code}`, "aria-label": `Watch room ${code}` }, "Watch");
}

/** @param {RoomSummary} room */
function roomCard(room) {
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
    wayIn(room),
  );
}

/** @param {RoomSummary[]} rooms */
export function roomCards(rooms) {
  return el("ul.cards", rooms.map(roomCard));
}
