// Leaderboards: their names and rules in words, one board's rows, and a list of boards.
import { withQuery } from "../lib/api.js";
import { el, playerLink } from "../lib/dom.js";
import { capitalised, count, gap } from "../lib/format.js";
import { presetWords } from "../lib/levels.js";
import { modeOf } from "../modes/table.js";
import { tag } from "./layout.js";
import { medal, result, table, when } from "./table.js";

/** @import { Board, BoardPage, BoardRow, BoardSummary } from "../lib/types.js" */
/** @import { Column } from "./table.js" */

export const FLAGS_ACCUSE_NOBODY =
  "A flag is automatic and proves nothing. A moderator has yet to look.";

const USUAL = { step_ms: 80, lag_allowance_ms: 400 };

/** @param {Board} board */
export function boardKind(board) {
  if (board.average) return "Average of five";
  return board.preset ? "First sight" : board.day ? "Daily maze" : "Set seed";
}

/** @param {Board} board */
export function boardSubject(board) {
  return presetWords(board.preset) || (board.day ?? board.id ?? "?");
}

/** @param {Board} board */
export function boardTitle(board) {
  return `${boardKind(board)}: ${boardSubject(board)}`;
}

/**
 * The address leaves out the rules that are as usual.
 * @param {Board} board
 * @param {string} [name] of the player whose row to show
 */
export function boardHref(board, name) {
  return withQuery("#/board", {
    preset: board.preset,
    average: board.average,
    id: board.id,
    day: board.day,
    mode: board.mode !== "solo" && board.mode,
    step_ms: board.step_ms !== USUAL.step_ms && board.step_ms,
    fog: board.fog || null,
    lag_allowance_ms: board.lag_allowance_ms !== USUAL.lag_allowance_ms && board.lag_allowance_ms,
    bots: board.bots,
    name,
  });
}

/**
 * Returns the board's title as a link, and below it the rules that are not the usual ones.
 * @param {Board} board
 * @param {string} [name] of the player whose row the link leads to
 */
export function boardLabel(board, name) {
  const traits = [
    modeOf(board.mode).title,
    board.bots && "bots",
    board.step_ms !== USUAL.step_ms && `pace ${board.step_ms} ms`,
    board.fog > 0 && `fog ${board.fog}`,
    board.lag_allowance_ms !== USUAL.lag_allowance_ms && `allowance ${board.lag_allowance_ms} ms`,
  ];
  return [
    el("a.name", { href: boardHref(board, name) }, boardTitle(board)),
    el("small", traits.filter(Boolean).join(" · ")),
  ];
}

/**
 * Whether a replay of its games can have several paths to choose from.
 * @param {Board} board
 */
export function isRace(board) {
  return board.mode !== "solo" && !modeOf(board.mode).team;
}

/**
 * A day's replays are kept back until its maze is no secret.
 * @param {BoardPage} page
 */
export function hasReplays(page) {
  return !page.board.day || page.maze !== undefined;
}

/** @param {BoardRow} row */
function runsOf({ runs = [] }) {
  const times = runs.map(({ time_ms, dropped, run }) => {
    const time = time_ms === undefined ? "unfinished" : result(time_ms, run);
    return el("span", dropped ? ["(", time, ")"] : time);
  });
  return runs.length > 0 && el("small.average-runs", times);
}

/**
 * @param {BoardPage} page
 * @param {number} [recordMs] with it, the table also has each row's gap and date
 */
export function boardTable(page, recordMs) {
  /** @param {BoardRow} row */
  const names = (row) => [
    playerLink(row.name),
    ...(row.partner ? [" & ", playerLink(row.partner)] : []),
  ];
  /** @type {Column<BoardRow>[]} */
  const columns = [
    { heading: "Place", kind: "place", cell: (row) => medal(row.place) },
    {
      heading: capitalised(modeOf(page.board.mode).team ?? "player"),
      kind: "subject",
      cell: (row) => [
        ...names(row),
        row.was_paused && tag("paused"),
        row.over_ssh && tag("ssh"),
        row.why_flagged && tag("flagged"),
        runsOf(row),
      ],
    },
    {
      heading: page.board.average ? "Average" : "Time",
      kind: "figure",
      cell: (row) =>
        result(row.time_ms, hasReplays(page) && !row.runs && row.run, isRace(page.board) && row.name),
    },
  ];
  if (recordMs !== undefined)
    columns.push(
      {
        heading: "Behind",
        kind: "figure extra time muted",
        cell: (row) => row.time_ms > recordMs && gap(row.time_ms - recordMs),
      },
      { heading: "Set", kind: "figure extra muted", cell: (row) => when(row.date) },
    );
  /** @param {BoardRow} row */
  const keyOf = (row) => `${row.name}\n${row.partner}`;
  // Equal times can push the row that was asked for past the page of its place. It then comes last.
  const [own] = page.own;
  const listed = own && page.rows.find((row) => keyOf(row) === keyOf(own));
  const rows = own && !listed ? [...page.rows, own] : page.rows;
  return table(boardTitle(page.board), columns, rows, keyOf, listed ?? own);
}

/**
 * Explains the tag of the flagged rows, if there are any.
 * @param {BoardRow[]} rows
 */
export function flagsNote(rows) {
  const sentences = new Set(rows.flatMap((row) => row.why_flagged?.match(/\S[^.]*\./g) ?? []));
  return (
    sentences.size > 0 &&
    el(
      "div.flags-note",
      el("p", tag("flagged"), " ", FLAGS_ACCUSE_NOBODY, " One or more of these applies:"),
      el("ul", [...sentences].map((sentence) => el("li", sentence))),
    )
  );
}

/** @param {BoardSummary[]} boards */
export function boardsTable(boards) {
  /** @type {Column<BoardSummary>[]} */
  const columns = [
    { heading: "Board", kind: "subject", cell: ({ board }) => boardLabel(board) },
    {
      heading: "Ranked",
      kind: "figure extra muted",
      cell: ({ board, total }) =>
        count(total, modeOf(board.mode).team ?? (board.bots ? "bot" : "player")),
    },
    {
      heading: "Record",
      kind: "figure",
      cell: ({ leader, time_ms }) => [result(time_ms), el("small", playerLink(leader))],
    },
  ];
  return table("Boards", columns, boards, ({ board }) => boardHref(board));
}
