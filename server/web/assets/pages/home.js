// The front page: how to join, and what is going on.
import { ApiError, get, getList, withQuery } from "../lib/api.js";
import { el, nameOf } from "../lib/dom.js";
import { count } from "../lib/format.js";
import { presetWords } from "../lib/levels.js";
import { keepFresh } from "../lib/refresh.js";
import { serverInfo } from "../lib/server.js";
import { boardsTable, boardTable } from "../parts/boards.js";
import { command } from "../parts/command.js";
import { countdown } from "../parts/countdown.js";
import { eventCards, noEvents } from "../parts/events.js";
import { playerFinder } from "../parts/finder.js";
import { empty, section, tag } from "../parts/layout.js";
import { mazeArt } from "../parts/maze_art.js";
import { Pager } from "../parts/pager.js";
import { roomCards } from "../parts/rooms.js";
import { result, table, when } from "../parts/table.js";

/** @import { BoardPage, BoardSummary, EventSummary, List, RoomSummary } from "../lib/types.js" */
/** @import { RecentGame, ServerInfo, Show } from "../lib/types.js" */

const FRESH_FOR_MS = 4000;
const SHOWN = { rooms: 12, events: 6, dailyRows: 8, boards: 5, recent: 6 };

/** @param {ServerInfo} server */
function hero({ join, ssh, play }) {
  const terminal = [
    ssh && command(ssh, "the ssh command"),
    ssh && el("p.muted.or-client", "That needs no install. With the client, ping does not count:"),
    command(join, "the line to join"),
    el(
      "p.muted.get-client",
      "To get that program, ask the host for its Debian package or its source. In the source, ",
      el("code", "./run join …"),
      " builds it and joins.",
    ),
  ];
  const ways = play
    ? [
        el("p.lead", "Race your friends here, with keys or a thumb. There is nothing to install."),
        el("a.button.primary.play-now", { href: "#/play" }, "Play"),
        el("p.muted.or-terminal", "Or race the same people from a terminal:"),
      ]
    : el("p.lead", "Watch the races here, or paste this into a terminal and run one yourself.");
  return el(
    "header.hero",
    el("div", el("h1", "One maze. ", el("em", "First out wins.")), ways, terminal),
    mazeArt("Ariadne", 15, 10, "hero-maze"),
  );
}

/**
 * @param {List<RoomSummary>} rooms
 * @param {Pager} pager
 * @param {ServerInfo} server
 */
function roomsSection(rooms, pager, { play }) {
  return section(
    {
      id: "rooms",
      title: "Live rooms",
      aside: rooms.total ? count(rooms.total, "public room") : null,
    },
    pager.isEmpty(rooms.items)
      ? empty(
          "Nobody is racing just now",
          play ? "Press Play" : "Join with the line above",
          " and open a room. It will show up here.",
        )
      : roomCards(rooms.items, play),
    pager.links("rooms", rooms),
  );
}

/** @type {import("../parts/table.js").Column<RecentGame>[]} */
const RECENT_COLUMNS = [
  {
    heading: "Winner",
    kind: "subject",
    cell: ({ winner, bot, ghost }) => [
      el("b", nameOf(winner)),
      bot && tag(ghost ? "ghost" : "bot"),
    ],
  },
  {
    heading: "Maze",
    kind: "figure folds muted",
    cell: ({ board }) => presetWords(board.preset) || "custom",
  },
  { heading: "Players", kind: "figure folds muted", cell: ({ racers }) => racers },
  { heading: "Played", kind: "figure extra muted", cell: ({ date }) => when(date) },
  { heading: "Time", kind: "figure", cell: ({ time_ms, run }) => result(time_ms, run) },
];

/** @param {RecentGame[]} games */
function recentSection(games) {
  const title = "Recent races";
  return section(
    { id: "recent", title },
    table(title, RECENT_COLUMNS, games, ({ run }) => run),
  );
}

/** @param {BoardPage} page */
function dailySection(page) {
  return section(
    {
      id: "daily",
      title: "Today’s maze",
      aside: page.closes_at ? [countdown(page.closes_at), " left"] : null,
    },
    page.rows.length > 0
      ? boardTable(page)
      : empty(
          "No times yet today",
          "Join and choose the daily maze. Only your first attempt is ranked.",
        ),
    el(
      "p.onward",
      el("a", { href: "#/board?day=today" }, "The whole board"),
      el("a", { href: "#/board?day=yesterday" }, "Yesterday’s, with replays"),
    ),
  );
}

/** @param {BoardSummary[]} boards */
function boardsSection(boards) {
  return section(
    { id: "boards", title: "Latest boards", aside: el("a", { href: "#/boards" }, "All boards") },
    boards.length > 0
      ? boardsTable(boards)
      : empty(
          "No records yet",
          "Join with a name and finish a maze, and the first record is yours.",
        ),
    playerFinder(),
  );
}

/** @param {EventSummary[]} events */
function eventsSection(events) {
  return section(
    { id: "events", title: "Events", aside: el("a", { href: "#/events" }, "All events") },
    events.length > 0 ? eventCards(events) : noEvents(),
  );
}

/** @param {AbortSignal} signal */
async function recordSections(signal) {
  const [recent, daily, boards, events] = await Promise.all([
    get("api/recent", signal),
    get(`api/board?day=today&limit=${SHOWN.dailyRows}`, signal),
    get(`api/boards?limit=${SHOWN.boards}&averages=true`, signal),
    get(`api/events?limit=${SHOWN.events}`, signal),
  ]);
  return [
    recent.length > 0 && recentSection(recent.slice(0, SHOWN.recent)),
    el("div.columns", dailySection(daily), boardsSection(boards)),
    eventsSection(events),
  ];
}

/**
 * Races go on when the server's disk fails, so the page still shows the rooms.
 * @param {unknown} error
 */
function recordsFailed(error) {
  if (!(error instanceof ApiError && error.code === "store_failed")) throw error;
  return el("p.note", "The server cannot read its records just now.");
}

/** @type {Show} */
export function show(root, route, signal) {
  const pager = new Pager(route, SHOWN.rooms);
  return keepFresh(root, signal, async () => {
    const server = await serverInfo(signal);
    const [rooms, records] = await Promise.all([
      getList(withQuery("api/rooms", pager.range), signal),
      server.records
        ? recordSections(signal).catch(recordsFailed)
        : el("p.note", "This server keeps no records, so it has no boards or events."),
    ]);
    return {
      content: [hero(server), roomsSection(rooms, pager, server), records],
      freshForMs: FRESH_FOR_MS,
    };
  });
}
