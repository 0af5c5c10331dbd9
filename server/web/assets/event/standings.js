// An event's standings, with the columns that its format needs.
import { el, nameOf } from "../lib/dom.js";
import { capitalised, ordinal } from "../lib/format.js";
import { empty, scroller, section, tag } from "../parts/layout.js";
import { medal, result, table } from "../parts/table.js";
import { FORMATS } from "./formats.js";
import { entrantLink } from "./links.js";

/** @import { EventPage, Standing } from "../lib/types.js" */
/** @import { Pager } from "../parts/pager.js" */
/** @typedef {import("../parts/table.js").Column<Standing>} Column */

/** @type {Column} */
const ATTEMPTS = { heading: "Attempts", kind: "figure muted", cell: (row) => row.attempts };

/** @type {Column} */
const TOTAL = { heading: "Total", kind: "figure strong", cell: (row) => result(row.total_ms) };

/**
 * @param {EventPage} event
 * @param {string[]} headings one for each stage
 * @returns {Column[]}
 */
function stageColumns(event, headings) {
  return headings.map((heading, stage) => ({
    heading,
    kind: "figure",
    cell(row) {
      const { time_ms, run, place } = row.stages?.[stage] ?? {};
      const racer = FORMATS[event.plan.format].stageKind !== "maze" && row.name;
      const time = result(time_ms, !!event.secret && run, racer);
      return [time, !!place && el("small", ordinal(place))];
    },
  }));
}

/** @type {(noun: string, length: number) => string[]} */
const numbered = (noun, length) => Array.from({ length }, (_, at) => `${noun} ${at + 1}`);

/**
 * What decides the order comes first, so that a phone shows it without scrolling.
 * @param {EventPage} event
 * @returns {Column[]}
 */
function scoreColumns(event) {
  const { format, mazes = 1, heats = [] } = event.plan;
  const { stageKind } = FORMATS[format];
  if (event.standings[0]?.buchholz !== undefined)
    return [
      { heading: "Wins", kind: "figure strong", cell: (row) => row.points ?? 0 },
      { heading: "Buchholz", kind: "figure folds", cell: (row) => row.buchholz },
      { heading: "Result", kind: "folds muted", cell: (row) => capitalised(row.note ?? "") },
    ];
  if (stageKind === "match")
    return [
      { heading: "Result", kind: "muted", cell: (row) => capitalised(row.note ?? "") },
      { heading: "Wins", kind: "figure folds", cell: (row) => row.points ?? 0 },
    ];
  if (stageKind === "heat")
    return [
      { heading: "Points", kind: "figure strong", cell: (row) => row.points ?? 0 },
      ...stageColumns(event, numbered("Heat", heats.length)),
      { ...TOTAL, kind: "figure" },
    ];
  if (mazes === 1) return [...stageColumns(event, ["Best"]), ATTEMPTS];
  return [
    TOTAL,
    { heading: "Mazes", kind: "figure muted", cell: (row) => `${row.finishes ?? 0} of ${mazes}` },
    ...stageColumns(event, numbered("Maze", mazes)),
    ATTEMPTS,
  ];
}

/**
 * @param {EventPage} event
 * @param {Pager} pager
 */
export function standings(event, pager) {
  const { hidden, plan, summary, standings: rows } = event;
  /** @type {Column} */
  const entrant = {
    heading: "Entrant",
    kind: "subject",
    cell: (row) => [
      entrantLink(event, row.name),
      row.over_ssh && tag("ssh"),
      row.note &&
        FORMATS[plan.format].stageKind !== "match" &&
        el("small.ruling", nameOf(row.note)),
    ],
  };
  /** @type {Column[]} */
  const columns = hidden
    ? [entrant, ATTEMPTS]
    : [
        { heading: "Place", kind: "place", cell: (row) => medal(row.place) },
        entrant,
        ...scoreColumns(event),
      ];
  const howToEnter = plan.qualifier
    ? "They come from the qualifier, once it has closed."
    : "One enters by playing.";
  return section(
    { id: "standings", title: hidden ? "Entrants" : "Standings" },
    hidden &&
      el("p.note", "Times and places are hidden until the close. This is the order of entry."),
    pager.isEmpty(rows)
      ? empty(
          "No entrants",
          summary.state === "closed" ? "It closed before anyone played." : howToEnter,
        )
      : scroller(
          "Standings",
          table("Standings", columns, rows, (row) => row.name),
        ),
    pager.links("standings", { items: rows, total: summary.entrants }),
  );
}
