// A player's statistics for one preset, and their daily streak.
import { withQuery } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { count, duration } from "../lib/format.js";
import { empty, facts, section, switcher } from "./layout.js";
import { trendChart } from "./trend.js";

/**
 * @typedef {object} Stats
 * @property {string} name
 * @property {string} [preset]
 * @property {{preset: string, runs: number}[]} presets
 * @property {number} runs
 * @property {number} finishes
 * @property {number} [finish_percent]
 * @property {number} [best_ms]
 * @property {number} [average_ms]
 * @property {number} [earlier_average_ms]
 * @property {number[]} [trend_ms]
 * @property {{average_ms: number, wrong_turns_percent: number, hesitation_percent: number}} [lost]
 * @property {{streak: number, longest_streak: number}} daily
 */

const RECENT_FINISHES = 10;

/**
 * @param {Stats} stats
 * @returns {[string, import("../lib/dom.js").Child][]}
 */
function figures({ runs, finishes, finish_percent, lost, daily, ...times }) {
  const { best_ms, average_ms, earlier_average_ms } = times;
  const recent = Math.min(finishes, RECENT_FINISHES);
  const shares =
    lost && `${lost.wrong_turns_percent}% wrong turns, ${lost.hesitation_percent}% hesitation`;
  const streak = `${count(daily.streak, "day")} (longest ${daily.longest_streak})`;
  return [
    ["Finished", runs > 0 && `${finishes} of ${runs} (${finish_percent}%)`],
    ["Best", best_ms && duration(best_ms)],
    ["Average", average_ms && `${duration(average_ms)} over the last ${recent}`],
    ["Before that", earlier_average_ms && duration(earlier_average_ms)],
    ["Time lost", lost && `${duration(lost.average_ms)} a finish: ${shares}`],
    ["Daily streak", daily.longest_streak > 0 && streak],
  ];
}

/** @param {Stats} stats */
export function statsSection(stats) {
  const { name, runs, trend_ms = [] } = stats;
  const choices = stats.presets.map(({ preset }) => ({
    text: preset,
    href: withQuery("#/player", { name, preset }),
    isCurrent: preset === stats.preset,
  }));
  const caption = "The latest finishes, oldest first. Lower is faster.";
  return section(
    { id: "statistics", title: "Statistics", aside: "Races and time trials on fresh mazes" },
    choices.length > 0 && el("div.switches", switcher("Preset", choices)),
    runs === 0 && empty("No runs to count", "They count on a preset, with the usual rules."),
    (runs > 0 || stats.daily.longest_streak > 0) &&
      el(
        "div.columns.statistics",
        facts(figures(stats)),
        trend_ms.length > 1 && trendChart(caption, trend_ms, duration),
      ),
  );
}
