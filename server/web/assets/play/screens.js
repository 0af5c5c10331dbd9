// Which screen the player sees. Each is a module in screens/ that exports `open`.
import { goal } from "./goal.js";
import { session } from "./session.js";

/**
 * A screen reads `session`, and listens to it until the signal is aborted. It is loaded on first
 * use, so messages may have come before it opens.
 * @typedef {(signal: AbortSignal, route: import("../lib/types.js").Route) => HTMLElement} Open
 */

/** The game whose results the player has closed, to see the room. @type {unknown} */
let closed = null;

session.listen(([type]) => {
  if (type === "close_results") closed = session.room.game;
  else if (type === "open_results") closed = null;
});

/**
 * @param {import("../game/mode.js").Mode} mode
 * @returns {string[]} the screens of its game and of its results
 */
export function screensOf({ startMessage }) {
  return startMessage === "quest" ? ["quest", "quest_results"] : ["race", "results"];
}

/** @returns {{name: string, subject?: unknown}} a new subject opens the screen afresh */
export function currentScreen() {
  const { status, welcome } = session.connection;
  const { info, game } = session.room;
  if (!welcome || status === "ended") return { name: "entrance" };
  if (goal.room) return { name: "door", subject: goal.refusal };
  if (!info) return goal.event ? { name: "event", subject: goal.event } : { name: "lobby", subject: welcome.name };
  if (info.phase === "preparing" || info.phase === "countdown") return { name: "countdown" };
  if (!game && info.phase === "racing") return { name: "countdown" };
  if (!game || game === closed)
    return { name: info.event ? "event_room" : "room", subject: `${info.code} ${info.settings.daily}` };
  const [during, after] = screensOf(game.mode);
  // Results come again if they are saved late.
  return { name: game.results ? after : during, subject: game.results?.run ?? game };
}
