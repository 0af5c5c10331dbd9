// After a race or a time trial: how it went, the maze with the path taken, and what to do next.
import { nameplate } from "../../canvas/badges.js";
import { framesFor } from "../../canvas/frames.js";
import { legend } from "../../canvas/legend.js";
import { MazeView } from "../../canvas/maze_view.js";
import { courseWords, tally } from "../../game/words.js";
import { el, setText, setTitle } from "../../lib/dom.js";
import { count, duration, statusWords } from "../../lib/format.js";
import { patch } from "../../lib/patch.js";
import { boardHref } from "../../parts/boards.js";
import { tag } from "../../parts/layout.js";
import { ratingChange } from "../../parts/ratings.js";
import { medal } from "../../parts/table.js";
import { deadlineWords, matchWords, podium } from "../../watch/match.js";
import { resultPicture } from "../results/picture.js";
import { lineToShare, replayHref, shareBox } from "../results/share.js";
import { averageOfFive, figures, saving, verdict } from "../results/verdict.js";
import { session } from "../session.js";
import { splitsOf } from "../trial/splits.js";

const TICK_MS = 500;

/** @import { Outcome } from "../results/verdict.js" */
/** @typedef {{streak: number, longest_streak: number, day?: string, line?: string}} Daily */

/**
 * `patch` keeps an element's first handler, so each different deed has a key of its own.
 * @param {string} key
 * @param {string} label
 * @param {() => void} onclick
 */
function button(key, label, onclick) {
  return el("button.button", { type: "button", "data-key": key, onclick }, label);
}

/** @param {Outcome} outcome */
function again({ info, results: { average, match } }) {
  const { seat } = session;
  if (!seat) return null;
  if (info.event) {
    const event = info.event.id;
    return button("event", "Play the next", () => session.send("event_play", { event }));
  }
  if (info.rated)
    return button("queue", "Queue again", () => session.send("leave") && session.send("queue"));
  if (info.settings.mode === "solo") {
    const label = !average ? "Run again" : average.over ? "New set" : "Next run";
    return button("restart", label, () => session.send("restart"));
  }
  const label = !match ? "Rematch" : match.over ? "New match" : "Ready";
  const toggle = () => session.send("ready", { ready: !session.seat?.ready });
  return button("ready", seat.ready ? "Not ready" : label, toggle);
}

/** @param {Outcome} outcome */
function actions(outcome) {
  const { info, results, own } = outcome;
  const first = again(outcome);
  first?.classList.add("primary");
  const back =
    info.rated || info.event
      ? button("leave", "Back to the lobby", () => session.send("leave"))
      : button("room", "Back to the room", () => session.tell("close_results"));
  const board = results.board && { ...results.board, average: Boolean(results.average) };
  const links = {
    Replay: replayHref(outcome),
    Event: info.event && `#/event/${info.event.id}`,
    Ladder: info.rated && "#/ratings",
    Board: !info.rated && board && boardHref(board, own?.rank ? own.name : undefined),
  };
  // A tab of their own keeps this one in the room, where the next race may start at any time.
  const others = Object.entries(links).map(
    ([label, href]) => href && el("a.button", { href, target: "_blank", "data-key": label }, label),
  );
  return el("div.next-steps", first, back, others);
}

/** @param {Outcome} outcome */
function waitWords({ info }) {
  const waiting = info.seats.filter(({ ready, away }) => !ready && !away).length;
  const deadline = deadlineWords(session.room, performance.now());
  if (deadline || !session.seat?.ready) return deadline;
  return `You are ready. Waiting for ${waiting ? count(waiting, "racer") : "another racer"}.`;
}

/** @param {Outcome} outcome */
function standings({ game, results, info, own }) {
  const rows = game.ranking.map(({ racer }) => {
    const result = results.racers[racer];
    const { player, place, time_ms, status, rating } = result;
    const wins = results.match?.rows.find((row) => row.player === player)?.wins;
    const seat = info.seats.find((one) => one.player === player);
    return el(
      "li",
      { "data-key": racer, "aria-current": result === own && "true" },
      medal(place),
      nameplate(result),
      result === own && tag("you"),
      seat?.ready && !seat.bot && tag("ready", "good"),
      el("span.time", time_ms === undefined ? statusWords(status) : duration(time_ms)),
      wins !== undefined && tally(wins, info.settings.first_to ?? 0),
      rating && ratingChange(rating),
    );
  });
  return el("ol.finishers.panel", { "aria-label": "Standings" }, rows);
}

/** @type {import("../screens.js").Open} */
export function open(signal) {
  const { game, info } = session.room;
  const results = game?.results;
  if (!game || !info || !results) return el("div");
  /** @type {Outcome} */
  const outcome = { game, results, info, own: results.racers[session.you] };
  /** @type {Daily | undefined} */
  let daily;

  const picture = game.maze && resultPicture(outcome, game.maze);
  const draw = framesFor((elapsedMs) => Boolean(picture && view.draw(picture, elapsedMs)), signal);
  const view = new MazeView(draw, signal);
  const keys = game.mode.legends.replay.filter((_, i) => i < 2 && picture?.strokes[i].count);
  if (picture?.crosses?.length) keys.push([{ icon: "cross", colour: "wrong" }, "Wrong turn"]);
  const [summary, details] = [el("div.outcome-summary"), el("div.outcome-details")];
  const wait = el("p.outcome-wait", { role: "status" });
  const share = shareBox();

  function update() {
    outcome.info = session.room.info ?? outcome.info;
    const { match, average, racers, board } = outcome.results;
    patch(summary, [match?.over ? podium(match.rows) : verdict(outcome), actions(outcome)]);
    const parts = [
      average && averageOfFive(average),
      racers.length > 1 && standings(outcome),
      game?.splits.length && splitsOf(outcome.game),
      figures(outcome),
      daily && el("p.streak", `Streak: ${count(daily.streak, "day")}, longest ${daily.longest_streak}`),
      el("p.muted", saving(outcome)),
    ];
    patch(details, parts.filter((part) => part instanceof Node));
    setText(wait, waitWords(outcome));
    const isToday = outcome.results.ranked && daily?.day === board?.day;
    setText(share.line, lineToShare(outcome, isToday ? daily?.line : undefined));
    share.element.hidden = !share.line.textContent;
  }

  session.listen(([type, fields]) => {
    if (type === "stats") daily = fields.daily;
    if (type === "stats" || type === "room") update();
  }, signal);
  if (results.board?.day && !outcome.own?.guest) session.send("get_stats", {});
  const timer = setInterval(() => setText(wait, waitWords(outcome)), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  update();
  setTitle("Results");
  queueMicrotask(() => summary.querySelector("button")?.focus({ preventScroll: true }));

  const kind = info.event?.title ?? (results.board?.day ? "Daily maze" : game.mode.title);
  const about = [matchWords(info) || (info.rated ? "Rated race" : kind), courseWords(game.outline, game.rules)];
  return el(
    "div.outcome",
    el("header", el("h1", "Results"), el("p.muted", about.join(" · "))),
    el("div.outcome-side", summary, wait, details, share.element),
    picture && el("section.outcome-maze.panel", view.element, legend(keys, signal)),
  );
}
