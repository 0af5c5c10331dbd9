// What stands in the place of the maze: the lobby, the countdown, the fog, or an explanation.
import { nameplate } from "../canvas/badges.js";
import { FORMATS } from "../event/formats.js";
import { tally } from "../game/words.js";
import { el, icon, nameOf } from "../lib/dom.js";
import { capitalised, count, span } from "../lib/format.js";
import { serverNow } from "../lib/server.js";
import { tag } from "../parts/layout.js";
import { mazeArt } from "../parts/maze_art.js";
import { matchWords, podium } from "./match.js";
import { explainEnd } from "./refusals.js";

/** `go` follows the countdown's end closely, unless the picture is delayed. */
const GO_TIMEOUT_MS = 1000;
/** The end of a match's last race stays in sight for this long. */
const PODIUM_AFTER_MS = 2000;

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @param {string} kind
 * @param {string} title
 * @param {Child} detail
 * @param {...Child} rest
 */
function card(kind, title, detail, ...rest) {
  return el(
    "div.placeholder-card",
    { "data-key": kind },
    el("h2", title),
    el("p.placeholder-detail", detail),
    ...rest,
  );
}

/** @param {number | undefined} due in seconds since 1970 */
function timeLeft(due) {
  return due && due > serverNow() ? span(due - serverNow()) : "";
}

/**
 * @param {import("../game/wire.js").RoomInfo} info
 * @param {boolean} [showsReadiness]
 */
function seatList({ seats, settings, match }, showsReadiness = false) {
  const items = seats.map((seat) => {
    const state = seat.away ? "away" : seat.ready ? "ready" : "not ready";
    return el(
      "li",
      { "data-key": seat.player },
      nameplate(seat),
      seat.role && el("span.muted", seat.role),
      Boolean(match?.race) && tally(seat.wins ?? 0, settings.first_to ?? 0),
      showsReadiness && tag(state, state === "ready" ? "good" : ""),
    );
  });
  return el("ul", { class: seats.length > 16 ? "line-up packed" : "line-up" }, items);
}

/**
 * @param {import("../game/wire.js").RoomInfo} info
 * @param {string} notice
 */
function lobby(info, notice) {
  const { seats, settings, event } = info;
  if (event) {
    const left = timeLeft(event.due);
    const isHeat = FORMATS[event.format].stageKind === "heat";
    const due = left && (isHeat ? `. It starts in ${left}` : `. The deadline is in ${left}`);
    const detail = `${count(seats.length, "racer")} checked in${due}`;
    return card("lobby", `${capitalised(event.title)} is next`, detail, seatList(info));
  }
  const ready = seats.filter((seat) => seat.ready).length;
  const detail = `${ready} of ${settings.players || Math.max(seats.length, 2)} ready`;
  return card(
    "lobby",
    "Waiting for the start",
    [notice && `${notice} `, detail],
    seatList(info, true),
  );
}

/** @param {import("../game/mode.js").Mode["hidden"]} words */
function hidden([title, detail]) {
  const art = mazeArt("fog", 13, 8, "hidden-maze");
  const lock = icon("M7.5 11V8a4.5 4.5 0 0 1 9 0v3M5 11h14v10H5zM12 15v2", 24);
  lock.classList.add("hidden-lock");
  const shown = card("hidden", title, detail);
  shown.prepend(el("div.hidden-art", art, lock));
  return shown;
}

/** @param {import("./feed.js").Feed} feed */
function withoutRoom({ state, reason, summary, eventId, target }) {
  const back = el(
    "a.button",
    { href: eventId ? `#/event/${eventId}` : "#/" },
    eventId ? "See the event" : "See the live rooms",
  );
  if (state === "ended") {
    const { title, detail } = explainEnd(reason);
    return card("ended", title, detail, back);
  }
  if (state !== "waiting") return card("connecting", "Connecting…", "");
  const followed = target.get("name");
  if (followed)
    return card("waiting", "Waiting for the next room", [
      nameOf(followed),
      " is in no public room.",
    ]);
  const left = timeLeft(summary?.due);
  const next = left ? `the next heat starts in ${left}.` : "it will appear here by itself.";
  const detail = summary ? [nameOf(summary.name), ": ", next] : capitalised(next);
  return card("waiting", "Waiting for the next game", detail, back);
}

/**
 * @param {import("./feed.js").Feed} feed
 * @param {number} now
 * @returns {HTMLElement | null} null when there is a maze to show
 */
export function placeholder(feed, now) {
  const { info, game, notice, phaseEndsAt, delayMs } = feed.room;
  const match = game?.results?.match;
  if (game && match?.over && now - game.endedAt >= PODIUM_AFTER_MS) return podium(match.rows);
  if (game) return game.maze ? null : hidden(game.mode.hidden);
  if (!info) return withoutRoom(feed);
  if (info.phase === "lobby") return lobby(info, notice);
  if (info.phase === "preparing") return card("lobby", "Building the maze…", "", seatList(info));
  const leftMs = info.phase === "countdown" ? phaseEndsAt - now : 0;
  if (delayMs > 0 && (info.phase !== "countdown" || leftMs < -GO_TIMEOUT_MS)) {
    const detail = `The picture is ${span(delayMs / 1000)} late, so that it cannot help the racers.`;
    return card("lobby", "The game is on its way", detail, seatList(info));
  }
  const number = leftMs > 0 ? String(Math.ceil(leftMs / 1000)) : "Go";
  const shown = card("countdown", number, matchWords(info) || "Get ready", seatList(info));
  shown.firstElementChild?.setAttribute("data-key", number);
  return shown;
}
