// A season's league table, and its events.
import { get, withQuery } from "../lib/api.js";
import { el, nameOf, setTitle } from "../lib/dom.js";
import { count, ordinal, sentence } from "../lib/format.js";
import { showRecords } from "../lib/refresh.js";
import { stateTag } from "../parts/events.js";
import { empty, pageHead, scroller, section } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";
import { medal, table, when } from "../parts/table.js";

/** @import { EventSummary, Show } from "../lib/types.js" */
/** @import { Column } from "../parts/table.js" */

/** @typedef {Pick<EventSummary, "id" | "name" | "state" | "opens">} SeasonEvent */

/**
 * @typedef {object} SeasonRow
 * @property {number} place
 * @property {string} name
 * @property {number} points
 * @property {number} wins
 * @property {{place?: number, points?: number}[]} results one for each event
 */

const PER_PAGE = 50;

/** @type {(events: SeasonEvent[]) => Column<SeasonRow>[]} */
const rowColumns = (events) => [
  { heading: "Place", kind: "place", cell: (row) => medal(row.place) },
  {
    heading: "Player",
    kind: "subject",
    cell: ({ name }) => el("a.name", { href: withQuery("#/player", { name }) }, nameOf(name)),
  },
  { heading: "Points", kind: "figure strong", cell: (row) => row.points },
  { heading: "Wins", kind: "figure", cell: (row) => row.wins },
  ...events.map((_, at) => ({
    heading: `Event ${at + 1}`,
    kind: "figure muted",
    /** @param {SeasonRow} row */
    cell({ results: { [at]: result } }) {
      return result.place ? [result.points, el("small", ordinal(result.place))] : "–";
    },
  })),
];

/** @type {(events: SeasonEvent[]) => Column<SeasonEvent>[]} */
const eventColumns = (events) => [
  { heading: "No.", kind: "place", cell: (event) => events.indexOf(event) + 1 },
  {
    heading: "Event",
    kind: "subject",
    cell: ({ id, name }) => el("a.name", { href: `#/event/${id}` }, nameOf(name)),
  },
  { heading: "Opens", kind: "figure folds muted", cell: (event) => when(event.opens) },
  { heading: "State", kind: "figure", cell: stateTag },
];

/** @type {Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, PER_PAGE);
  const path = withQuery("api/season", { ...pager.range, name: route.query.get("name") });
  return showRecords(root, signal, async () => {
    /** @type {{name: string, rule: string, events: SeasonEvent[], total: number, rows: SeasonRow[]}} */
    const { name, rule, events, total, rows } = await get(path, signal);
    const closed = events.filter(({ state }) => state === "closed").length;
    setTitle(name);
    return {
      content: [
        pageHead(
          { kicker: "Season", title: nameOf(name), seed: name },
          el("p.lead", `After ${closed} of ${count(events.length, "event")}.`),
        ),
        section(
          { id: "table", title: "League table" },
          pager.isEmpty(rows)
            ? empty("No points yet", "They are given when an event closes.")
            : scroller(
                "League table",
                table("League table", rowColumns(events), rows, (row) => row.name),
              ),
          pager.links("table", { items: rows, total }),
          el("p.muted", sentence(rule)),
        ),
        section(
          { id: "events", title: "Events" },
          table("Events", eventColumns(events), events, (event) => event.id),
        ),
      ],
    };
  });
}
