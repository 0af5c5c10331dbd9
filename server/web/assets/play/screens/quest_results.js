// After a quest: how it went, the true map with the path taken, and the campaign so far.
import { nameplate } from "../../canvas/badges.js";
import { framesFor } from "../../canvas/frames.js";
import { legend } from "../../canvas/legend.js";
import { MazeView } from "../../canvas/maze_view.js";
import { el, nameOf, setTitle } from "../../lib/dom.js";
import { duration } from "../../lib/format.js";
import { LEVEL_PRESETS, levelTitle } from "../../lib/levels.js";
import { MOST_STRIKES } from "../../modes/ruins.js";
import { boardHref } from "../../parts/boards.js";
import { facts, tag } from "../../parts/layout.js";
import { pictureOf } from "../../watch/live_picture.js";
import { chatBox } from "../chat.js";
import { redrawn } from "../parts.js";
import { replayHref } from "../results/share.js";
import { saving, timingNote } from "../results/verdict.js";
import { session } from "../session.js";
import { keep, recall } from "../storage.js";

/** @typedef {import("../results/verdict.js").Outcome & {game: import("../../modes/coop.js").CoopGame}} Outcome */

/** @type {Record<string, string>} */
const ENDINGS = { forfeited: "gave up", left: "left" };

/** @param {Outcome} outcome */
function verdict({ results: { racers, cancelled }, own }) {
  const [{ status, time_ms }] = racers;
  const quitter = racers.find((racer) => racer.status in ENDINGS);
  const otherwise = status === "lost" ? "Three strikes" : cancelled ? "Cancelled" : "Time ran out";
  const ending = quitter ? [nameOf(quitter.name), ENDINGS[quitter.status]] : otherwise;
  return el(
    "div.verdict",
    { "data-won": status === "finished" },
    el("h2", status === "finished" ? "Treasure found!" : ending),
    time_ms !== undefined && el("p.verdict-time.time", duration(time_ms)),
    own?.personal_best && tag("Personal best", "good"),
  );
}

/**
 * A star for each level that has been won in this room since the first one. The tab keeps them.
 * @param {Outcome} outcome
 * @param {number} level
 */
function campaign({ info, results }, level) {
  const [code, ...kept] = (recall("campaign", "sessionStorage") ?? "").split(" ");
  const times = LEVEL_PRESETS.map(
    (_, i) => (code === info.code && level > 1 && Number(kept[i])) || 0,
  );
  times[level - 1] = results.racers[0].time_ms ?? 0;
  keep("campaign", [info.code, ...times].join(" "), "sessionStorage");
  const wins = times.filter(Boolean).length;
  const total =
    wins === times.length && ` All five in ${duration(times.reduce((sum, ms) => sum + ms))}.`;
  return el(
    "div.campaign",
    el(
      "p",
      { role: "img", "aria-label": `${wins} of ${times.length} levels won` },
      times.map((ms) => (ms ? "★" : "☆")).join(""),
    ),
    level === times.length &&
      times[level - 1] > 0 &&
      el("b", "The ruins are conquered! You climb into the daylight.", total),
  );
}

/**
 * The room has already moved on, unless its maze is not one of the campaign's.
 * @param {Outcome} outcome
 */
function nextGame({ game: { level, hasFinisher } }) {
  const next = LEVEL_PRESETS.indexOf(session.room.info?.settings.maze?.preset ?? "") + 1;
  if (level && !hasFinisher) return "Try again";
  if (level && next > level) return `Next level: ${levelTitle(next)}`;
  return level && next ? "New campaign, roles swapped" : "Rematch, roles swapped";
}

/** @param {Outcome} outcome */
function actions(outcome) {
  const { seat } = session;
  const { board } = outcome.results;
  const partner = session.room.info?.seats.find((other) => other !== seat);
  const links = { Replay: replayHref(outcome), Board: board && boardHref(board) };
  function onclick() {
    session.send("ready", { ready: !session.seat?.ready });
    // The room has the link with which to invite another partner.
    if (session.room.info?.seats.length === 1) session.tell("close_results");
  }
  const theirs = partner
    ? [nameOf(partner.name), partner.ready ? " is ready." : " is not ready yet."]
    : "Your partner has left.";
  return [
    el(
      "div.next-steps",
      seat &&
        el(
          "button.button.primary",
          { onclick, autofocus: true },
          seat.ready ? "Not ready" : nextGame(outcome),
        ),
      el("button.button", { onclick: () => session.tell("close_results") }, "Back to the room"),
      Object.entries(links).map(
        ([label, href]) => href && el("a.button", { href, target: "_blank" }, label),
      ),
    ),
    seat && el("p.outcome-wait", { role: "status" }, theirs),
  ];
}

/** @param {Outcome} outcome */
function figures({ game: { level, journey, rules, features }, results }) {
  const { strikes, cleared = 0, penalty_ms = 0 } = journey ?? {};
  const tools = Object.entries({ rubble: "the pick", sleeper: "the bone" }).flatMap(
    ([kind, tool]) =>
      features.some((feature, i) => i < 32 && feature.kind === kind && (cleared >>> i) & 1)
        ? tool
        : [],
  );
  return facts(
    [
      ["Explorer", nameplate(results.racers[0])],
      ["Navigator", nameplate(results.racers[1])],
      ["Turns", `${results.racers[0].steps}, best ${results.par_ms / rules.step_ms}`],
      ["Par", level ? null : duration(results.par_ms)],
      ["Strikes", level ? `${strikes} of ${MOST_STRIKES}` : null],
      ["Used", tools.join(" and ")],
      ["Penalties", penalty_ms ? `${penalty_ms / 1000} s` : null],
      ["Paused", results.was_paused ? "on the way" : null],
    ],
    "figures",
  );
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const { info } = session.room;
  const game = /** @type {Outcome["game"]} */ (session.room.game);
  const { results, maze, level } = game;
  if (!info || !results) return el("div");
  /** @type {Outcome} */
  const outcome = { game, results, info, own: results.racers[session.you] };
  game.gliders[0].advance(Infinity);
  const draw = framesFor(
    (elapsedMs) => maze !== null && view.draw(pictureOf(game, maze), elapsedMs),
    signal,
  );
  const view = new MazeView(draw, signal);
  setTitle("Results");
  return el(
    "div.outcome",
    el(
      "header",
      el("h1", "Results"),
      el(
        "p.muted",
        level ? `The ruins · Level ${level}: ${levelTitle(level)}` : "The classic quest",
      ),
    ),
    el(
      "div.outcome-side",
      verdict(outcome),
      level && campaign(outcome, level),
      redrawn(signal, ["room"], el("div.outcome-summary"), () => actions(outcome)),
      figures(outcome),
      el("p.muted", saving(outcome)),
      timingNote(outcome),
      chatBox(signal),
    ),
    maze && el("section.outcome-maze.panel", view.element, legend(game.mode.legends.live, signal)),
  );
}
