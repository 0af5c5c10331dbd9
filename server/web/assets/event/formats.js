// The table of event formats. Other code asks a row, and never which format an event has.

import { count, span } from "../lib/format.js";
import { heats } from "./heats.js";
import { matches } from "./matches.js";

/** @import { EventPage, Plan, Route } from "../lib/types.js" */

/**
 * @typedef {object} Format
 * @property {"maze" | "heat" | "match"} stageKind
 * @property {(plan: Plan) => string} describe
 * @property {string} tieBreak
 * @property {(event: EventPage, route: Route) => Node[]} [showStages] goes above the standings
 */

/**
 * @param {(plan: Plan) => string} ownWords what the format adds to the rules of a match
 * @returns {Format}
 */
const ofMatches = (ownWords) => ({
  stageKind: "match",
  describe: (plan) =>
    `Each match is the best of ${plan.best_of}. ` +
    `A no-show loses after ${span(plan.no_show_s ?? 0)}.${ownWords(plan)}`,
  tieBreak: "A tied game is played again, twice at most. Then most wins decide, then the seed.",
  showStages: matches,
});

/** @type {Record<string, Format>} */
export const FORMATS = {
  "time-attack": {
    stageKind: "maze",
    describe: ({ mazes = 1, attempts = 1, hide_times }) =>
      `${count(mazes, "maze")}, ${count(attempts, "attempt")}${mazes > 1 ? " on each" : ""}. ` +
      `An attempt counts from go.${hide_times ? " Times are hidden until the close." : ""}`,
    tieBreak: "Most mazes finished, then the lowest sum of best times. Equals share a place.",
  },
  heats: {
    stageKind: "heat",
    describe: ({ heats: starts = [], check_in_s = 0, points = [] }) =>
      `${count(starts.length, "heat")}, with check-in from ${span(check_in_s)} before. ` +
      `Points by place: ${points.join(", ")}.`,
    tieBreak: "Most points, then most finishes, then the lowest total time.",
    showStages: heats,
  },
  knockout: ofMatches(({ third_place }) =>
    third_place ? " The losers of the semi-finals play for third place." : "",
  ),
  "double-elimination": ofMatches(
    ({ final_reset = true }) =>
      " A first loss leads to the losers’ bracket. " +
      (final_reset
        ? "If its winner takes the grand final, that is played again."
        : "The grand final is played once, whoever wins it."),
  ),
  swiss: {
    ...ofMatches(
      ({ rounds }) =>
        ` Each round pairs those with equal wins who have not met${
          rounds ? `, for ${count(rounds, "round")}` : ""
        }.`,
    ),
    tieBreak: "Most wins, then Buchholz: the sum of the opponents’ wins. Equals share a place.",
  },
};
