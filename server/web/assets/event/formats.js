// The table of event formats. Other code asks a row, and never which format an event has.

import { count, span } from "../lib/format.js";
import { bracket } from "./bracket.js";
import { heats } from "./heats.js";

/** @import { EventPage, Plan, Route } from "../lib/types.js" */

/**
 * @typedef {object} Format
 * @property {"maze" | "heat" | "match"} stageKind
 * @property {(plan: Plan) => string} describe
 * @property {string} tieBreak
 * @property {(event: EventPage, route: Route) => Node} [showStages] goes above the standings
 */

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
  knockout: {
    stageKind: "match",
    describe: ({ best_of, no_show_s = 0 }) =>
      `Each match is the best of ${best_of}. A no-show loses after ${span(no_show_s)}.`,
    tieBreak: "A tied game is played again, twice at most. Then most wins decide, then the seed.",
    showStages: bracket,
  },
};
