// The top of the live page: which game this is, and the state of the connection.
import { courseWords, outageWords } from "../game/words.js";
import { el, nameOf } from "../lib/dom.js";
import { capitalised, count, span } from "../lib/format.js";
import { modeOf } from "../modes/table.js";
import { tag } from "../parts/layout.js";
import { matchWords } from "./match.js";
import { explainEnd, explainLoss } from "./refusals.js";

const ANNOUNCEMENT_MS = 30000;

/** @typedef {import("./feed.js").Feed} Feed */

/** @param {Feed} feed */
export function titleOf({ room, summary, eventId, target }) {
  if (eventId) return room.info?.event?.name ?? summary?.name ?? "Event";
  if (!room.info && target.has("name")) return target.get("name") ?? "";
  return `Room ${room.info?.code ?? target.get("room")?.toUpperCase()}`;
}

/** @param {Feed} feed */
export function heading(feed) {
  const { info, game } = feed.room;
  const stage = info && capitalised(info.event?.title ?? modeOf(info.settings.mode).title);
  const round = info && !info.event && !info.match && info.round > 1 && `round ${info.round}`;
  const course =
    info && courseWords(game?.maze ?? info.settings.maze, game?.rules ?? info.settings);
  const outage = game?.outageMs && outageWords(game.outageMs);
  const title = nameOf(titleOf(feed));
  return [
    el("h1", feed.eventId ? el("a", { href: `#/event/${feed.eventId}` }, title) : title),
    el("p.muted", [matchWords(info) || stage, round, course, outage].filter(Boolean).join(" · ")),
  ];
}

/**
 * Most rooms close after their game. That gets no banner, which would push the results aside.
 * @param {Feed} feed
 */
function closedAfterGame({ state, reason, room }) {
  return state === "ended" && reason.code === "closed" && Boolean(room.game?.results);
}

/** @param {Feed} feed */
export function tags(feed) {
  const { state, room } = feed;
  const isOn = state === "live" && room.info !== null;
  return [
    room.game?.results ? tag("Finished") : isOn && tag("Live", "now"),
    Boolean(room.info?.rated) && tag("Rated", "good"),
    Boolean(room.info?.match) && el("span.match-race", matchWords(room.info)),
    room.delayMs > 0 && tag(`Delayed ${span(room.delayMs / 1000)}`),
    isOn && el("span.audience", count(room.info?.spectators ?? 0, "spectator")),
    closedAfterGame(feed) && el("span.audience", "Room closed"),
  ].filter((node) => node !== false);
}

/** @param {Feed} feed */
export function wayToPlay({ state, room: { info }, eventId }) {
  const hasSeats = state === "live" && info && !info.rated && info.settings.mode !== "solo";
  if (hasSeats && !eventId) return el("a.button.primary", { href: `#/join/${info.code}` }, "Join");
  return el("a.button", { href: eventId ? `#/play?event=${eventId}` : "#/play" }, "Play");
}

/**
 * Returns the most urgent notice, or "" if there is none.
 * @param {Feed} feed
 * @param {number} now
 */
export function banner(feed, now) {
  const { state, reason, room, incoming, eventId } = feed;
  if (state === "lost") return explainLoss(reason);
  if (state !== "ended" && now - incoming.announcement.at < ANNOUNCEMENT_MS)
    return `From the host: ${incoming.announcement.text}`;
  if (!room.game?.results || closedAfterGame(feed)) return "";
  if (state === "ended") return `${explainEnd(reason).title}.`;
  if (incoming !== room && incoming.info?.event) return `Up next: ${incoming.info.event.title}`;
  return eventId ? "Waiting for the next game…" : "";
}
