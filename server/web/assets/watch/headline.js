// The line under a live maze: who leads, or who has won.
import { el } from "../lib/dom.js";
import { againstPar, count, duration, sentence } from "../lib/format.js";
import { leadersOf } from "../game/ranking.js";
import { together } from "../game/words.js";

/**
 * @typedef {import("../game/game.js").Game} Game
 * @typedef {import("../game/ranking.js").Entry} Entry
 * @typedef {{label: string, words: import("../lib/dom.js").Leaf[], detail?: string}} Headline
 */

/**
 * @param {Game} game
 * @param {Entry[]} ranking
 * @returns {Headline}
 */
function headlineOf(game, ranking) {
  const { results, parMs } = game;
  const leaders = leadersOf(ranking);
  const names = together(leaders.map(({ badge }) => badge));
  const timeMs = leaders[0]?.standing.time_ms;

  if (leaders[0]?.standing.status === "finished" && timeMs !== undefined) {
    const verdict = parMs === undefined ? "" : againstPar(timeMs, parMs);
    // The pair are named beside the map, and two names would not fit here with the replay's link.
    if (game.isCoop) return { label: "Treasure found", words: [duration(timeMs)], detail: verdict };
    const detail = [duration(timeMs), verdict].filter(Boolean).join(" · ");
    if (ranking.length === 1) return { label: "Finished", words: names, detail };
    return {
      label: leaders.length > 1 ? "Dead heat" : results ? "Winner" : "First home",
      words: names,
      detail,
    };
  }
  if (results?.cancelled) return { label: "Over", words: ["The game was cancelled"] };
  if (results)
    return {
      label: "Over",
      words: [game.isCoop ? "The treasure stays hidden" : "Nobody found the exit"],
    };
  if (game.journey?.paused) return { label: "Paused", words: ["A partner is reconnecting"] };
  if (game.isCoop) return { label: "On the quest", words: together(game.racers) };
  if (leaders.length === 0) return { label: "In the fog", words: ["Nobody knows who is ahead"] };
  const detail = `${count(leaders[0].stepsLeft ?? 0, "step")} from the exit`;
  return {
    label: ranking.length === 1 ? "Running" : leaders.length > 1 ? "Level" : "Leader",
    words: names,
    detail,
  };
}

/**
 * @param {Game} game
 * @param {Entry[]} ranking
 */
export function headline(game, ranking) {
  const { label, words, detail } = headlineOf(game, ranking);
  return [
    el("span", { class: "headline-label" }, label),
    el("strong", { class: "headline-words" }, words),
    el("span", { class: "headline-detail" }, detail),
  ];
}

/**
 * The way to the replay, or why there is none.
 * @param {import("./feed.js").Feed} feed
 */
export function replayOffer({ room, summary }) {
  const results = room.game?.results;
  if (!results) return [];
  if (results.run && (!room.info?.event || summary?.state === "closed")) {
    return [
      el(
        "a",
        { class: "button primary", href: `#/run/${encodeURIComponent(results.run)}` },
        "Watch the replay",
      ),
    ];
  }
  const why = results.run
    ? "The replay opens when the event closes."
    : sentence(results.unsaved ?? "");
  return [el("p", { class: "muted" }, why)];
}
