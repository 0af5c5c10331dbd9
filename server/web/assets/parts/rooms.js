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
  if (locked) return el("span", { class: "muted" }, "Locked");
  if (settings.daily) return el("span", { class: "muted" }, "Played alone");
  const attributes = {
    class: "button",
    href: `#/room/${code}`,
    "aria-label": `Watch room ${code}`,
  };
  return el("a", attributes, "Watch");
}

/** @param {RoomSummary} room */
function roomCard(room) {
  const { code, phase, settings } = room;
  const game = [
    modeOf(settings.mode ?? "race").title,
    settings.daily ? "the daily maze" : mazeWords(settings.maze),
    settings.fog && `fog ${settings.fog}`,
  ];
  const crowd = [count(room.racers, "player"), room.spectators && `${room.spectators} watching`];
  return el(
    "li",
    { class: "card room-card", "data-key": code },
    el("h3", null, code),
    tag(PHASE_WORDS[phase] ?? phase, phase === "racing" ? "now" : ""),
    el("p", { class: "room-game" }, game.filter(Boolean).join(" · ")),
    el(
      "p",
      { class: "muted" },
      crowd.filter(Boolean).join(", "),
      room.host_name &&
        el("small", null, "Host: ", nameOf(room.host_name), room.host_bot && " (bot)"),
    ),
    wayIn(room),
  );
}

/** @param {RoomSummary[]} rooms */
export function roomCards(rooms) {
  return el("ul", { class: "cards" }, rooms.map(roomCard));
}
