// A player's bests and games.
import { ApiError, get, withQuery } from "../lib/api.js";
import { el, nameOf, setTitle } from "../lib/dom.js";
import { againstPar, count, ordinal, statusWords } from "../lib/format.js";
import { showRecords } from "../lib/refresh.js";
import { boardHref, boardLabel } from "../parts/boards.js";
import { playerFinder } from "../parts/finder.js";
import { empty, pageHead, section } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";
import { medal, nothing, result, table, when } from "../parts/table.js";

/** @import { History, HistoryRow, Show } from "../lib/types.js" */
/** @import { Column } from "../parts/table.js" */

const PER_PAGE = { bests: 10, games: 20 };

/** @param {HistoryRow} row */
function outcome({ time_ms, par_ms, status, run, maze }) {
  // While its maze is secret, so is its replay.
  if (time_ms === undefined)
    return el(maze ? "a" : "span", { href: maze && `#/run/${run}` }, statusWords(status));
  return [result(time_ms, !!maze && run), el("small", againstPar(time_ms, par_ms))];
}

/** @param {HistoryRow} row */
function placing({ place, out_of, ranked }) {
  const inRace = place && out_of > 1 && `${ordinal(place)} of ${out_of}`;
  return [inRace, !ranked && "unranked"].filter(Boolean).join(", ") || nothing();
}

/** @type {Column<HistoryRow>[]} */
const BESTS = [
  { heading: "Place", kind: "place", cell: (row) => medal(row.place) },
  { heading: "Board", kind: "subject", cell: (row) => boardLabel(row.board) },
  { heading: "Out of", kind: "figure extra muted", cell: (row) => row.out_of },
  { heading: "Set", kind: "figure extra muted", cell: (row) => when(row.date) },
  { heading: "Time", kind: "figure", cell: outcome },
];

/** @type {Column<HistoryRow>[]} */
const GAMES = [
  { heading: "Game", kind: "subject", cell: (row) => boardLabel(row.board) },
  { heading: "Place", kind: "figure extra muted", cell: placing },
  { heading: "Played", kind: "figure extra muted", cell: (row) => when(row.date) },
  { heading: "Result", kind: "figure", cell: outcome },
];

/** @param {string} name empty if none was given */
function search(name) {
  const title = name ? "No such player" : "Players";
  setTitle(title);
  const missing = [
    "Nobody has claimed the name “",
    nameOf(name),
    "” here. Guests leave no record.",
  ];
  return pageHead({ title, seed: title }, name && el("p.lead", missing), playerFinder(name));
}

/** @type {Show} */
export function show(root, route, signal) {
  const name = route.query.get("name") ?? "";
  const bestsPager = new Pager(route, PER_PAGE.bests, "bests");
  const gamesPager = new Pager(route, PER_PAGE.games, "games");
  /** @type {(fields: object) => Promise<History>} */
  const read = (fields) => get(withQuery("api/history", { name, ...fields }), signal);

  async function draw() {
    const games = await read(gamesPager.range);
    const bests = await read({ ...bestsPager.range, bests: true });
    setTitle(games.name);
    return [
      pageHead(
        { kicker: "Player", title: nameOf(games.name), seed: games.name },
        el(
          "p.lead",
          `${count(games.total, "public game")}, and a place on ${count(bests.total, "board")}.`,
        ),
      ),
      section(
        { id: "bests", title: "Personal bests" },
        bestsPager.isEmpty(bests.rows)
          ? empty("No bests yet", "A ranked finish puts one here.")
          : table("Personal bests", BESTS, bests.rows, (row) => boardHref(row.board) + row.run),
        bestsPager.links("bests", { items: bests.rows, total: bests.total }),
      ),
      section(
        { id: "games", title: "Games", aside: "The latest first" },
        gamesPager.isEmpty(games.rows)
          ? empty("No games to show", "Those in private rooms and in events are not listed here.")
          : table("Games", GAMES, games.rows, (row) => row.run),
        gamesPager.links("games", { items: games.rows, total: games.total }),
      ),
    ];
  }

  return showRecords(root, signal, async () => {
    try {
      return { content: name ? await draw() : [search("")] };
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "no_such_player")) throw error;
      return { content: [search(name)], freshForMs: Infinity };
    }
  });
}
