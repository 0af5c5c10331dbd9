// A player's rating, statistics, bests and games.
import { runHref, spellings } from "../lib/address.js";
import { ApiError, get, withQuery } from "../lib/api.js";
import { el, nameOf, setTitle } from "../lib/dom.js";
import { againstPar, capitalised, count, ordinal, statusWords } from "../lib/format.js";
import { showRecords } from "../lib/refresh.js";
import { serverInfo } from "../lib/server.js";
import { boardHref, boardLabel, isRace } from "../parts/boards.js";
import { playerFinder } from "../parts/finder.js";
import { empty, pageHead, section } from "../parts/layout.js";
import { Pager } from "../parts/pager.js";
import { ratingSections } from "../parts/ratings.js";
import { reportForm } from "../parts/report.js";
import { statsSection } from "../parts/stats.js";
import { medal, result, table, when } from "../parts/table.js";

/** @import { History, HistoryRow, Show } from "../lib/types.js" */
/** @import { Column } from "../parts/table.js" */

const PER_PAGE = { bests: 10, games: 20 };

/**
 * @param {HistoryRow} row
 * @param {string} name
 */
function outcome({ time_ms, par_ms, status, run, maze, board, folded }, name) {
  if (board.average) return result(time_ms);
  const racer = isRace(board) && name;
  const words = statusWords(status) + (folded ? ` ×${folded}` : "");
  // While its maze is secret, so is its replay.
  if (time_ms === undefined)
    return el(maze ? "a" : "span", { href: maze && runHref(run, racer) }, words);
  return [result(time_ms, !!maze && run, racer), el("small", againstPar(time_ms, par_ms))];
}

/** @param {HistoryRow} row */
function placing({ place, out_of, ranked, event, over_ssh, held, struck }) {
  const inRace = place && out_of > 1 && `${ordinal(place)} of ${out_of}`;
  const why = struck ? "struck" : held ? "awaits a moderator" : "unranked";
  const note = event ? event.disqualified.length > 0 && "disqualified" : !ranked && why;
  return [inRace, note, over_ssh && "over ssh"].filter(Boolean).join(", ");
}

/** @type {(name: string) => Column<HistoryRow>[]} */
const bestsColumns = (name) => [
  {
    heading: "Place",
    kind: "place",
    cell: (row) => el("a", { href: boardHref(row.board, name) }, medal(row.place)),
  },
  { heading: "Board", kind: "subject", cell: (row) => boardLabel(row.board, name) },
  { heading: "Out of", kind: "figure folds muted", cell: (row) => row.out_of },
  { heading: "Set", kind: "figure extra muted", cell: (row) => when(row.date) },
  {
    heading: "Time",
    kind: "figure",
    cell: (row) => [outcome(row, name), row.over_ssh && el("small", "over ssh")].flat(),
  },
];

/**
 * @param {HistoryRow} row
 * @param {string} name
 */
function gameLabel({ board, event }, name) {
  if (!event) return boardLabel(board, name);
  const href = withQuery(`#/event/${event.id}`, { name });
  return [el("a.name", { href }, nameOf(event.name)), el("small", capitalised(event.title))];
}

/** @type {(name: string) => Column<HistoryRow>[]} */
const gamesColumns = (name) => [
  { heading: "Game", kind: "subject", cell: (row) => gameLabel(row, name) },
  { heading: "Place", kind: "figure folds muted", cell: placing },
  { heading: "Played", kind: "figure folds muted", cell: (row) => when(row.date) },
  { heading: "Result", kind: "figure", cell: (row) => outcome(row, name) },
];

/** @param {HistoryRow} row */
const keyOf = (row) => boardHref(row.board) + row.run;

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

  /** @param {string} name */
  async function draw(name) {
    /** @type {(fields: object) => Promise<History>} */
    const read = (fields) => get(withQuery("api/history", { name, ...fields }), signal);
    const games = await read({ ...gamesPager.range, fold: true });
    const bests = await read({ ...bestsPager.range, bests: true, averages: true });
    const preset = route.query.get("preset");
    const stats = await get(withQuery("api/stats", { name, preset }), signal);
    const ratings = await ratingSections(name, signal);
    const played = count(games.games ?? games.total, "public game");
    const { play } = await serverInfo(signal);
    setTitle(games.name);
    return [
      pageHead(
        { kicker: "Player", title: nameOf(games.name), seed: games.name },
        el("p.lead", `${played}, and a place on ${count(bests.total, "board")}.`),
        el(
          "p.onward",
          el("a", { href: withQuery("#/follow", { name: games.name }) }, "Watch them live"),
          el("a", { href: withQuery("#/follow/overlay", { name: games.name }) }, "Stream overlay"),
        ),
      ),
      ...ratings,
      statsSection(stats),
      section(
        { id: "bests", title: "Personal bests" },
        bestsPager.isEmpty(bests.rows)
          ? empty("No bests yet", "A ranked finish puts one here.")
          : table("Personal bests", bestsColumns(games.name), bests.rows, keyOf),
        bestsPager.links("bests", { items: bests.rows, total: bests.total }),
      ),
      section(
        { id: "games", title: "Games", aside: "The latest first" },
        gamesPager.isEmpty(games.rows)
          ? empty("No games to show", "Those in private rooms and open events are left out.")
          : table("Games", gamesColumns(games.name), games.rows, keyOf),
        gamesPager.links("games", { items: games.rows, total: games.total }),
      ),
      play && reportForm({ name: games.name }),
    ];
  }

  return showRecords(root, signal, async () => {
    for (const spelling of name ? spellings(name) : []) {
      try {
        return { content: await draw(spelling) };
      } catch (error) {
        if (!(error instanceof ApiError && error.code === "no_such_player")) throw error;
      }
    }
    return { content: [search(name)], freshForMs: Infinity };
  });
}
