// Why there is nothing to watch, in words for the audience.
import { sentence } from "../lib/format.js";

/** @type {[string, string]} */
const BAD_LINK = ["This link is not right", "Check it, or find the game on the home page."];

/** These last only as long as a room's settings do, so the page goes on asking. */
export const PASSING_REFUSALS = ["no_such_room", "password_needed", "private", "secret_maze"];

/** Refusals that leave nothing to watch. @type {Map<string, [string, string]>} */
export const FINAL_REFUSALS = new Map([
  ["no_such_room", ["No such room", "It has closed, or is private, or the code is mistyped."]],
  [
    "password_needed",
    ["This room is locked", "Only those with its password can watch, from a terminal."],
  ],
  ["private", ["This room is now private", "It will come back here if its host opens it again."]],
  [
    "secret_maze",
    ["This maze is a secret", "Nobody can watch the maze of the day: others have yet to run it."],
  ],
  ["event_room", ["This room belongs to an event", "Watch it from the event's page."]],
  ["no_such_event", ["No such event", "Check the link, or find the event on the home page."]],
  ["no_spectators", ["This event has no spectators", "Its mazes stay secret until it closes."]],
  ["event_over", ["The event is over", "Its page has the final standings and the replays."]],
  ["bad_message", BAD_LINK],
  ["bad_parameter", BAD_LINK],
  ["banned", ["You cannot watch here", ""]],
  ["kicked", ["You cannot watch this room", ""]],
]);

/** @param {import("../game/wire.js").Notice} notice */
export function explainEnd({ code, message }) {
  const [title, detail] = FINAL_REFUSALS.get(code) ?? ["The room has closed", ""];
  return { title, detail: detail || sentence(message) };
}

export const RESTARTING = { code: "restarting", message: "the server is restarting" };

/** @type {Record<string, string>} */
const LOSSES = {
  shutdown: "The server has stopped. This page will reconnect when it is back.",
  unreachable: "The server cannot be reached, and may have stopped. Reconnecting…",
  silent: "The server has gone silent. Reconnecting…",
};

/** @param {import("../game/wire.js").Notice} notice */
export function explainLoss({ code, message }) {
  return LOSSES[code] ?? `${sentence(message) || "The connection was lost."} Reconnecting…`;
}
