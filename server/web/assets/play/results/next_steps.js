// What a player can do after their results.
import { el } from "../../lib/dom.js";
import { count } from "../../lib/format.js";
import { boardHref } from "../../parts/boards.js";
import { deadlineWords } from "../../watch/match.js";
import { sender } from "../parts.js";
import { session } from "../session.js";
import { replayHref } from "./share.js";

/** @import { Outcome } from "./verdict.js" */

const MAIN = { class: "button primary", autofocus: true, "data-key": "again" };

/** The preset that a room had before the player stayed on one maze. @type {Map<string, string>} */
const presets = new Map();

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {import("../../lib/dom.js").Attributes} [attributes]
 */
function button(label, onclick, attributes = {}) {
  return el("button.button", { "data-key": label, onclick }, attributes, label);
}

/** @param {Outcome} outcome */
function again({ info, results: { average, match } }) {
  const { seat } = session;
  if (!seat || info.event) return null;
  if (info.rated)
    return button("Queue again", () => session.send("leave") && session.send("queue"), MAIN);
  if (info.settings.mode === "solo") {
    const label = !average ? "Run again" : average.over ? "New set" : "Next run";
    return sender(label, ["restart"], { ...MAIN, "aria-keyshortcuts": "r" });
  }
  const label = seat.ready ? "Not ready" : !match ? "Rematch" : match.over ? "New match" : "Ready";
  return button(label, () => session.send("ready", { ready: !session.seat?.ready }), MAIN);
}

/**
 * A time trial can stay on its maze, which then has ghosts, and go back to fresh ones.
 * @param {Outcome} outcome
 */
function practice({ info: { code, settings, seed_chosen }, results }) {
  if (settings.mode !== "solo" || !session.isHost || !results.maze || results.average) return null;
  if (!seed_chosen && settings.maze?.preset) presets.set(code, settings.maze.preset);
  if (seed_chosen && !presets.has(code)) return null;
  const fresh = { preset: presets.get(code), forget_seed: true };
  const maze = seed_chosen ? fresh : { id: results.maze };
  const run = () => session.send("configure", { maze }) && session.send("restart");
  return button(seed_chosen ? "A fresh maze" : "Practise this maze", run);
}

/** @param {Outcome} outcome */
export function nextSteps(outcome) {
  const { info, results, own } = outcome;
  const back =
    info.rated || info.event
      ? sender(`Back to the ${info.event ? "event" : "lobby"}`, ["leave"])
      : button("Back to the room", () => session.tell("close_results"));
  const board = results.board && { ...results.board, average: Boolean(results.average) };
  const hrefs = {
    Replay: replayHref(outcome),
    Standings: info.event && `#/event/${info.event.id}`,
    Ladder: info.rated && "#/ratings",
    Board: !info.rated && board && boardHref(board, own?.rank ? own.name : undefined),
  };
  const links = Object.entries(hrefs).map(
    ([label, href]) => href && el("a.button", { href, "data-key": label }, label),
  );
  return el("div.next-steps", again(outcome), practice(outcome), back, links);
}

/** What the next race is waiting for, or "". */
export function waitWords() {
  const waiting = session.room.info?.seats.filter(({ ready, away }) => !ready && !away).length;
  const deadline = deadlineWords(session.room, performance.now());
  if (deadline || !session.seat?.ready) return deadline;
  return `You are ready. Waiting for ${waiting ? count(waiting, "racer") : "another racer"}.`;
}
