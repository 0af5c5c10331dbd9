// After a race or a time trial: how it went, the maze with the path taken, and what to do next.
import { nameplate } from "../../canvas/badges.js";
import { framesFor } from "../../canvas/frames.js";
import { legend } from "../../canvas/legend.js";
import { MazeView } from "../../canvas/maze_view.js";
import { courseWords, tally } from "../../game/words.js";
import { el, setText, setTitle } from "../../lib/dom.js";
import { count, duration, statusWords } from "../../lib/format.js";
import { patch } from "../../lib/patch.js";
import { tag } from "../../parts/layout.js";
import { ratingChange } from "../../parts/ratings.js";
import { medal } from "../../parts/table.js";
import { matchWords, podium } from "../../watch/match.js";
import { chatBox } from "../chat.js";
import { isForGame } from "../controls.js";
import { nextSteps, waitWords } from "../results/next_steps.js";
import { resultPicture } from "../results/picture.js";
import { lineToShare, shareBox } from "../results/share.js";
import { averageOfFive, figures, saving, timingNote, verdict } from "../results/verdict.js";
import { session } from "../session.js";
import { splitsOf } from "../trial/splits.js";

const TICK_MS = 500;

/** @import { Outcome } from "../results/verdict.js" */
/** @typedef {{streak: number, longest_streak: number, day?: string, line?: string}} Daily */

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

/** @param {KeyboardEvent} event */
function press(event) {
  const { info } = session.room;
  if (!isForGame(event)) return;
  // An arrow that is still held from the race must not scroll the results away.
  if (event.repeat && event.key.startsWith("Arrow")) event.preventDefault();
  const canRestart = info?.settings.mode === "solo" && !info.event && session.seat;
  if (event.key.toLowerCase() === "r" && !event.repeat && canRestart) session.send("restart");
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
    patch(summary, [match?.over ? podium(match.rows) : verdict(outcome), nextSteps(outcome)]);
    const parts = [
      average && averageOfFive(average),
      racers.length > 1 && standings(outcome),
      outcome.game.splits.length > 0 && el("div", el("h3", "Splits"), splitsOf(outcome.game)),
      figures(outcome),
      daily &&
        el("p.streak", `Streak: ${count(daily.streak, "day")}, longest ${daily.longest_streak}`),
      el("p.muted", saving(outcome)),
      timingNote(outcome),
    ];
    patch(details, parts.filter((part) => part instanceof Node));
    setText(wait, waitWords());
    const isToday = outcome.results.ranked && daily?.day === board?.day;
    setText(share.line, lineToShare(outcome, isToday ? daily?.line : undefined));
    share.element.hidden = !share.line.textContent;
  }

  session.listen(([type, fields]) => {
    if (type === "stats") daily = fields.daily;
    if (type === "stats" || type === "room") update();
  }, signal);
  if (results.board?.day && !outcome.own?.guest) session.send("get_stats", {});
  const timer = setInterval(() => setText(wait, waitWords()), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  update();
  setTitle("Results");
  addEventListener("keydown", press, { signal });
  if (info.event) {
    const { id } = info.event;
    import("../event_next.js").then(({ eventNext }) => {
      if (!signal.aborted) summary.after(eventNext(signal, id));
    });
  }

  const isAlone = info.settings.mode === "solo" && !info.spectators && session.seat !== undefined;
  const kind = info.event?.title ?? (results.board?.day ? "Daily maze" : game.mode.title);
  const title = matchWords(info) || (info.rated ? "Rated race" : kind);
  const about = [title, courseWords(game.outline, game.rules)];
  return el(
    "div.outcome",
    el("header", el("h1", "Results"), el("p.muted", about.join(" · "))),
    el("div.outcome-side", summary, wait, details, share.element, isAlone || chatBox(signal)),
    picture && el("section.outcome-maze.panel", view.element, legend(keys, signal)),
  );
}
