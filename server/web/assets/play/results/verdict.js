// What a race or a time trial came to for the player, in words and figures.
import { outageNote, together } from "../../game/words.js";
import { el } from "../../lib/dom.js";
import { capitalised, count, duration, gap, ordinal, statusWords } from "../../lib/format.js";
import { facts, tag } from "../../parts/layout.js";
import { ratingChange, tierWords } from "../../parts/ratings.js";
import { difference } from "../trial/splits.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Game } from "../../game/game.js" */
/** @import { Average, Result, Results, RoomInfo } from "../../game/wire.js" */
/** @typedef {{game: Game, results: Results, info: RoomInfo, own?: Result}} Outcome */

/** @param {Outcome} outcome */
function headline({ results: { racers, cancelled, par_ms }, own }) {
  const winners = racers.filter(({ place }) => place === 1);
  if (cancelled && winners.length === 0) return ["Cancelled"];
  if (!own && winners.length === 0) return ["Nobody found the exit"];
  if (!own) return [...together(winners), winners.length > 1 ? "tie" : "wins"];
  if (!own.place) return [capitalised(statusWords(own.status))];
  if (racers.length === 1) return [own.time_ms === par_ms ? "A perfect run!" : "Finished"];
  if (own.place === 1) return [winners.length > 1 ? "A dead heat!" : "You win!"];
  return [`${ordinal(own.place)} of ${racers.length}`];
}

/** @param {Outcome} outcome */
export function verdict(outcome) {
  const { own, results } = outcome;
  const average = results.average?.time_ms === undefined ? undefined : results.average;
  const { time_ms, personal_best } = average ?? own ?? {};
  return el(
    "div.verdict",
    { "data-won": results.racers.length > 1 ? own?.place === 1 : personal_best },
    el("h2", average ? "Average" : headline(outcome)),
    time_ms !== undefined && el("p.verdict-time.time", duration(time_ms)),
    personal_best && tag("Personal best", "good"),
  );
}

/** @param {Outcome} outcome */
export function figures({ game: { targets, review, rules }, results, own }) {
  const timeMs = own?.time_ms;
  /** @type {(label: string, ms: number | undefined) => [string, Child]} */
  const against = (label, ms) => [
    label,
    ms && [el("span.time", duration(ms)), timeMs && difference(timeMs, ms)],
  ];
  /** @type {(label: string, ms: number) => [string, Node | false]} */
  const loss = (label, ms) => [label, ms > 0 && el("span.time.behind", gap(ms))];
  const { rating } = own ?? {};
  return facts(
    [
      ["Rating", rating && [rating.rating, ratingChange(rating)]],
      ["Tier", rating && tierWords(rating)],
      against(own?.personal_best ? "Old best" : "Your best", targets?.splits.at(-1)?.best_ms),
      against("Record", targets?.record_ms),
      against("Par", results.par_ms),
      ["Steps", timeMs ? `${own.steps}, shortest ${results.par_ms / rules.step_ms}` : null],
      loss(count(review?.wrong_turns ?? 0, "wrong turn"), review?.wrong_turns_ms ?? 0),
      loss(count(review?.hesitations ?? 0, "hesitation"), review?.hesitations_ms ?? 0),
      loss("Network lag", review?.late_ms ?? 0),
    ],
    "figures",
  );
}

/** @param {Average} average */
export function averageOfFive({ runs, over, time_ms, rank, personal_best }) {
  const unfinished = over
    ? "No average: two runs were unfinished"
    : `${runs.length} of 5 runs done`;
  const times = runs.map(({ time_ms, dropped }) => {
    const words = time_ms === undefined ? "unfinished" : duration(time_ms);
    return el("li", { class: dropped ? "time muted" : "time" }, dropped ? `(${words})` : words);
  });
  return el(
    "div.average",
    el("h3", time_ms === undefined ? unfinished : `Average of five: ${duration(time_ms)}`),
    rank && el("p", personal_best && "A new best! ", `Your best average is ${ordinal(rank)}.`),
    el("ol", { "aria-label": "The runs" }, times),
  );
}

/** @param {Outcome} outcome */
function whyUnranked({ results, info, own }) {
  if (results.why_unranked) return results.why_unranked;
  if (own?.guest) return "you are a guest";
  if (results.ranked) return "";
  if (info.settings.show_explorer) return "the navigator sees the explorer";
  if (!info.ranked) return "spectators see through the fog";
  return results.secret_until ? "only the day's first attempt counts" : "";
}

/** @param {Outcome} outcome */
export function timingNote({ results: { racers, outage_ms } }) {
  const notes = [
    racers.some(({ over_ssh }) => over_ssh) &&
      "Over ssh, ping counts: keys cross the network to be timed.",
    outage_ms && outageNote(outage_ms),
  ].filter(Boolean);
  return notes.length > 0 && el("p.muted", notes.join(" "));
}

/**
 * Says whether the game was saved and counted, or why not.
 * @param {Outcome} outcome
 */
export function saving(outcome) {
  const { results, info, own } = outcome;
  if (results.unsaved?.includes("not saved")) return `${capitalised(results.unsaved)}.`;
  if (!results.run) return `Not saved: ${results.unsaved ?? "this server keeps no records"}.`;
  if (info.event) return "Saved. The replay opens when the event closes.";
  const why = whyUnranked(outcome);
  return [
    "Saved.",
    own?.held && "Unusually fast, so it is ranked once a moderator has looked at it.",
    why ? `Unranked: ${why}.` : own?.rank && `Your best is ${ordinal(own.rank)} on the board.`,
    results.why_unrated && `Not rated: ${results.why_unrated}.`,
    results.secret_until && "The replay opens when the day ends.",
  ]
    .filter(Boolean)
    .join(" ");
}
